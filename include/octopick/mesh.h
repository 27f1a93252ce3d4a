/** @file
 * Meshes: the shapes that objects have.
 */
#ifndef OCTOPICK_MESH_H
#define OCTOPICK_MESH_H

#include <octopick/allocator.h>
#include <octopick/geometry.h>
#include <octopick/parallel.h>

OCTO_BEGIN_DECLARATIONS

/** The most triangles, segments, points or tiles in one mesh. A height field has two triangles a cell. */
#define OCTO_MAX_PRIMITIVES ((size_t)1 << 28)

/** The most vertices in one mesh. */
#define OCTO_MAX_VERTICES ((size_t)1 << 30)

/** The largest magnitude of a mesh's coordinates. An object that reaches beyond it in the world is never hit. */
#define OCTO_MAX_COORDINATE 1e18f

/**
 * An immutable, reference-counted shape. It copies what it is given, unless it is #OCTO_STORAGE_BORROWED. Any number of
 * objects, scenes and threads may share it. Only octo_mesh_index_creases() adds to it.
 */
typedef struct octo_mesh octo_mesh;

/** What a mesh is made of. */
typedef enum octo_shape {
    OCTO_SHAPE_TRIANGLES,    /**< Three vertices each; the front face is counter-clockwise. */
    OCTO_SHAPE_BOUNDS,       /**< Only the box around the vertices is kept. */
    OCTO_SHAPE_LINES,        /**< Segments of two vertices each, picked within a tolerance. */
    OCTO_SHAPE_POINTS,       /**< One vertex each, picked within a tolerance. */
    OCTO_SHAPE_HEIGHT_FIELD, /**< Made by octo_mesh_create_height_field(). */
    OCTO_SHAPE_TILE_MAP,     /**< Made by octo_mesh_create_tile_map(). */
    OCTO_SHAPE_SPHERE,       /**< Exact, and made by octo_mesh_create_collider(). It has no primitives. */
    OCTO_SHAPE_CAPSULE,      /**< Likewise. */
    OCTO_SHAPE_CYLINDER,     /**< Likewise. */
    OCTO_SHAPE_CUSTOM        /**< Made by octo_mesh_create_custom(). It has no primitives. */
} octo_shape;

/**
 * How a mesh of triangles, lines or points is kept. Every query gives the same result on each. #OCTO_SHAPE_BOUNDS keeps
 * only a box, whichever is chosen.
 */
typedef enum octo_storage {
    OCTO_STORAGE_FAST,    /**< A copy, arranged for the fastest picks. About 70 bytes a triangle. */
    OCTO_STORAGE_COMPACT, /**< A packed copy, with a quantised BVH of 3 to 8 bytes a primitive that builds quickly. */
    /** The same BVH over the caller's own arrays. They must stay valid and unchanged until `release` is called. */
    OCTO_STORAGE_BORROWED
} octo_storage;

struct octo_skin_desc;

/** The vertices and primitives of a new mesh. No callback here may leave by longjmp or an exception. */
typedef struct octo_mesh_desc { /* NOLINT(clang-analyzer-optin.performance.Padding): the ABI fixes the order. */
    const float *positions;     /**< x, y, z for each vertex. */
    size_t vertex_count;        /**< At least 1. */
    size_t position_stride;     /**< Bytes from one position to the next. 0: packed. */
    /** If this and `indices16` are both NULL, consecutive vertices make the primitives. */
    const uint32_t *indices;
    size_t index_count;              /**< The length of whichever index array is set. */
    const uint16_t *indices16;       /**< 16-bit indices, in place of `indices`. */
    const float *uvs;                /**< u, v for each vertex; v = 0 is an image's top row. May be NULL. */
    size_t uv_stride;                /**< Bytes from one pair to the next. 0: packed. */
    octo_shape shape;                /**< Triangles, bounds, lines or points. */
    uint64_t asset_id;               /**< Any number of the caller's. Hits report it. */
    const octo_allocator *allocator; /**< Copied. NULL: the C library's. */
    octo_storage storage;            /**< What is kept, and whether the arrays are copied. */
    /**
     * Says that no mesh reads the arrays any more. It runs exactly once, and not at all if creation fails. For a
     * borrowed mesh it runs inside the call that drops the last reference to it and to the meshes refitted from it, on
     * that thread, and must not use a scene or picker that is making that call. For any other mesh it runs before
     * octo_mesh_create() returns. May be NULL.
     */
    void (*release)(void *user);
    /**
     * Hears how far the build is, as a fraction that never falls and ends at 1. It runs on the thread that called
     * octo_mesh_create(). Returning false stops the build with #OCTO_ERROR_CANCELLED. May be NULL.
     */
    bool (*progress)(float fraction, void *user);
    void *user; /**< Passed to `release` and `progress`. */
    /**
     * Spreads a large build over the app's threads, and gives the same mesh. The hook is called on the thread that
     * called octo_mesh_create(), and its tasks call neither the allocator nor any callback. NULL: that thread does it
     * all.
     */
    octo_parallel_for parallel_for;
    void *parallel_user;               /**< Passed to the hook. */
    const struct octo_skin_desc *skin; /**< Joints, weights and morph targets: see skin.h. May be NULL. */
    /**
     * The first primitive of each part. A part is a run of primitives that hits name and that an object can hide. The
     * list is always copied. It must start at 0 and rise at each step (#OCTO_ERROR_NOT_ASCENDING), and name primitives
     * that exist (#OCTO_ERROR_BAD_INDEX). Bounds have no parts (#OCTO_ERROR_UNSUPPORTED_OPTION).
     */
    const uint32_t *part_starts;
    size_t part_count; /**< 0: none. At most one for each primitive (#OCTO_ERROR_BAD_COUNT). Each takes 4 to 6 bytes. */
    uint64_t reserved[7]; /**< Leave it zero. */
} octo_mesh_desc;

/**
 * What a mesh holds. The arrays are packed, and live as long as the mesh. A borrowed mesh gives the caller's own, if
 * all of them are packed and aligned and any indices are 32-bit. If not, all three pointers are NULL, and
 * octo_mesh_get_primitive() reads it.
 */
typedef struct octo_mesh_info {
    octo_shape shape;        /**< What it is made of. */
    octo_box bounds;         /**< The bounding box, in the mesh's space. */
    size_t vertex_count;     /**< 0 for bounds. */
    size_t primitive_count;  /**< Triangles, segments or points. 0 for bounds, and 2 for a tile map. */
    const float *positions;  /**< NULL for bounds, height fields and posed meshes. */
    const float *uvs;        /**< NULL if it has none, and for height fields. */
    const uint32_t *indices; /**< Three, two or one a primitive. NULL if it was made without indices. */
    uint32_t columns;        /**< Samples of a height field, or cells of a tile map, along x. */
    uint32_t rows;           /**< Samples of a height field along z, or cells of a tile map along y. */
    uint32_t layers;         /**< The number of a tile map's layers. */
    uint64_t asset_id;       /**< The id that it was made with. */
    size_t memory;           /**< Bytes held, including those shared with meshes refitted from it. */
    uint32_t corner_count; /**< Of each primitive: 3 for triangles, 2 for segments and 1 for points. 0: it has none. */
    bool has_uvs;          /**< Its primitives have UVs, even if `uvs` is NULL. */
    octo_storage
        storage; /**< The one that it was made with. #OCTO_STORAGE_FAST if it is not triangles, lines or points. */
    uint32_t joint_count; /**< Of its skin, or 0. */
    uint32_t morph_count; /**< Of its skin, or 0. */
    size_t part_count;    /**< 0 if it was made without parts. */
    uint64_t reserved[8]; /**< Always zero. */
} octo_mesh_info;

/** One triangle, segment or point. A segment or point repeats its last vertex to make three. */
typedef struct octo_primitive {
    uint32_t vertices[3];  /**< The caller's own vertex numbers. */
    float positions[3][3]; /**< In the mesh's space. */
    float uvs[3][2];       /**< Zero if the mesh has none. */
} octo_primitive;

/** Makes a mesh and its bounding volume hierarchy (BVH), with one reference that the caller owns. */
OCTO_API octo_status octo_mesh_create(const octo_mesh_desc *desc, octo_mesh **mesh);

/**
 * Derives a mesh with the same primitives and new positions, far faster than making one. `vertex_count` must be the
 * original's. The BVH is refitted and not rebuilt, so picks slow down if neighbours move far apart. Swap the result in
 * with octo_scene_replace_mesh(). Only triangles, lines and points can be refitted.
 *
 * The result has the original's storage, and shares its indices, UVs and parts. The new positions are always copied, so
 * a mesh refitted from a borrowed one borrows only indices and UVs, and delays its `release`.
 */
OCTO_API octo_status octo_mesh_refit(const octo_mesh *mesh, const float *positions, size_t vertex_count,
                                     size_t position_stride, octo_mesh **refitted);

/** Adds a reference, and returns the mesh. NULL is allowed. */
OCTO_API octo_mesh *octo_mesh_retain(octo_mesh *mesh);

/** Drops a reference. Objects hold their own, so a mesh may be released once they are made. NULL is allowed. */
OCTO_API void octo_mesh_release(octo_mesh *mesh);

/** Describes a mesh. */
OCTO_API octo_status octo_mesh_get_info(const octo_mesh *mesh, octo_mesh_info *info);

/** Reads the primitive that a hit's `triangle` names, from any kind of mesh that has primitives. */
OCTO_API octo_status octo_mesh_get_primitive(const octo_mesh *mesh, uint32_t index, octo_primitive *primitive);

/** Gives a part's first primitive, and how many it has. #OCTO_ERROR_BAD_INDEX if there is no such part. */
OCTO_API octo_status octo_mesh_get_part(const octo_mesh *mesh, uint32_t part, uint32_t *first, uint32_t *count);

OCTO_END_DECLARATIONS

#endif
