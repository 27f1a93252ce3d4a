/*
 * What an object can be. Each kind of shape is a struct that starts with an octo_mesh, and a table of operations.
 * Everything here works in the mesh's own space, and knows nothing of objects, options or cameras.
 */
#ifndef OCTO_SHAPE_SHAPE_H
#define OCTO_SHAPE_SHAPE_H

#include "base/memory.h"
#include "base/refcount.h"
#include "broadphase/best_first.h"
#include "geometry/half_space.h"
#include "geometry/line.h"
#include "narrowphase/block.h"

#include <octopick/hit.h>

/* A point on a shape. */
typedef struct octo_surface_point {
    uint32_t primitive;
    bool is_back_face;
    bool is_cap;       /* it is on a section plane, whose normal in the world it has; the primitive is one nearby */
    bool is_on_bounds; /* it lies on the oriented box that stood in for the shape, and has no other field */
    float weights[3];  /* barycentric */
    float position[3];
    octo_dvec3 normal; /* of any length, and zero where there is no face */
} octo_surface_point;

/* How a query wants a shape to be searched. */
typedef struct octo_search_settings {
    octo_instruction_set instruction_set;
    bool is_linear; /* test every primitive, without the shape's BVH */
    octo_query_stats stats;
} octo_search_settings;

/* A ray to cast at a shape. The parameter t counts lengths of the line's direction. */
typedef struct octo_shape_ray {
    octo_line line;
    /* Hits outside this range may be skipped. If it starts behind the origin, the direction is a unit vector. */
    double min_t, max_t;
    octo_search_settings *search;
    /* Receives the hits, in any order. It may lower `max_t`. */
    void (*on_hit)(struct octo_shape_ray *ray, double t, const octo_surface_point *point);
} octo_shape_ray;

/* A triangle, segment or point. Its last corner is repeated to make three. */
typedef struct octo_shape_primitive {
    uint32_t number;
    unsigned corner_count;
    octo_corners corners;
} octo_shape_primitive;

/* A best-first search for the primitives in a volume. The volume is the boxes that score no more than `limit`. */
typedef struct octo_primitive_visitor {
    octo_box_score score;
    /* Returns the new limit. A negative one ends the search. */
    float (*visit)(const octo_shape_primitive *primitive, void *user);
    void *user; /* passed to both */
    float limit;
    /* How far a curved shape's facets may lie from its surface. 0: it gives none, as they are no real primitives. */
    double tolerance;
} octo_primitive_visitor;

/* A search for the points that are nearest to a sphere's centre. It is in shape/sphere_search.h. */
typedef struct octo_sphere_search octo_sphere_search;

/* What a pick at full precision tests. */
typedef enum octo_pick_method {
    OCTO_PICK_SURFACE,   /* the ray must hit it */
    OCTO_PICK_TOLERANCE, /* it has no area, so it must be drawn within some pixels of the pointer */
    OCTO_PICK_BOUNDS     /* its box is all that is known */
} octo_pick_method;

/* A shape whose method is OCTO_PICK_BOUNDS needs no operations. Any other needs all that do not say otherwise. */
typedef struct octo_shape_ops {
    size_t size; /* of the shape's struct */
    octo_pick_method method;
    bool has_fast_path; /* it is an octo_vertex_mesh with blocks of solid triangles, which queries read inline */

    /* Called only if the method is OCTO_PICK_SURFACE. */
    void (*cast_ray)(const octo_mesh *mesh, octo_shape_ray *ray);
    /* A curved shape gives facets. NULL: searches by volume or by pixels use its oriented box. */
    void (*visit_primitives)(const octo_mesh *mesh, octo_search_settings *search,
                             const octo_primitive_visitor *visitor);
    /* Reports the closest point of each primitive in the sphere, or of a curved surface. NULL: its box stands in. */
    void (*find_closest)(const octo_mesh *mesh, octo_sphere_search *sphere);
    /* False in a hole, such as a cell with no tile. */
    bool (*is_solid)(const octo_mesh *mesh, const octo_surface_point *point);
    /* True only if there is no hole at any UV within these ranges. NULL if `is_solid` is octo_has_no_holes. */
    bool (*is_solid_within)(const octo_mesh *mesh, const octo_interval uv[2]);
    /* Sets the fields of a hit that only the shape knows: `has_uv`, `uv` and `grid`. */
    void (*describe_hit)(const octo_mesh *mesh, const octo_surface_point *point, octo_hit *hit);
    /* Gives the GPU pass, and the user, a primitive that exists. `primitive` starts zeroed. NULL if it has none. */
    void (*get_primitive)(const octo_mesh *mesh, uint32_t number, octo_primitive *primitive);
    void (*get_vertex)(const octo_mesh *mesh, uint32_t vertex, float position[3]);
    /* Adds what the octo_mesh itself does not hold. May be NULL. */
    void (*get_info)(const octo_mesh *mesh, octo_mesh_info *info);
    /* Frees the shape's arrays. It must cope with a shape whose creation failed half way. May be NULL. */
    void (*free)(octo_mesh *mesh);
} octo_shape_ops;

typedef struct octo_part_table octo_part_table;
typedef struct octo_crease_index octo_crease_index;

struct octo_mesh {
    const octo_shape_ops *ops;
    uint64_t asset_id;
    octo_part_table *parts; /* NULL if it has none */
    octo_box bounds;
    octo_shape shape;      /* for the user; the library asks `ops` */
    unsigned corner_count; /* of each primitive; 0 if it has none */
    size_t primitive_count;
    octo_refcount references;
    octo_heap heap;
    octo_crease_index *creases; /* NULL until the user asks for it */
};

/* Allocates a shape's struct, zeroed but for its octo_mesh. */
octo_status octo_mesh_new(const octo_shape_ops *ops, octo_shape shape, uint64_t asset_id,
                          const octo_allocator *allocator, octo_mesh **mesh);

/* Hands a new mesh to the caller if `status` is OCTO_OK, and releases it if not. Returns `status`. */
octo_status octo_mesh_finish(octo_mesh *made, octo_status status, octo_mesh **mesh);

/* A primitive that exists, as a search would give it. */
static inline octo_shape_primitive octo_primitive_at(const octo_mesh *mesh, uint32_t number)
{
    octo_primitive read = {0};
    mesh->ops->get_primitive(mesh, number, &read);
    octo_shape_primitive primitive = {.number = number, .corner_count = mesh->corner_count};
    memcpy(primitive.corners.at, read.positions, sizeof read.positions);
    return primitive;
}

/* The point with these barycentric weights. It leaves `is_back_face` false. */
octo_surface_point octo_point_on_primitive(const octo_shape_primitive *primitive, octo_dvec3 weights);

/* The status for a shape that a constructor does not make. */
octo_status octo_refuse_shape(octo_shape shape);

/* The `describe_hit` of a shape without primitives. It clears the weights that a facet gave. */
void octo_describe_plain_hit(const octo_mesh *mesh, const octo_surface_point *point, octo_hit *hit);

/* The `is_solid` of most shapes. */
bool octo_has_no_holes(const octo_mesh *mesh, const octo_surface_point *point);

#endif
