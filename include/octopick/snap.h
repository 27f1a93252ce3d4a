/** @file
 * The vertices and edges nearest to the pointer, for snapping.
 */
#ifndef OCTOPICK_SNAP_H
#define OCTOPICK_SNAP_H

#include <octopick/distortion.h>
#include <octopick/hit.h>

OCTO_BEGIN_DECLARATIONS

/** What to snap to. */
typedef enum octo_snap_feature {
    OCTO_SNAP_VERTICES, /**< The vertices of triangles, lines and points. */
    OCTO_SNAP_EDGES     /**< The nearest point on each segment, or side of a triangle. */
} octo_snap_feature;

/** A search around a pixel. Set one of `camera` and `display`. */
typedef struct octo_snap_query {
    const octo_camera *camera;   /**< Only what lies between its near and far planes is found. */
    const octo_display *display; /**< Pixels are then displayed ones, and nothing cropped is found. */
    float x;                     /**< In pixels. Outside the viewport or the display, nothing is found. */
    float y;                     /**< As `x`, but downwards. */
    octo_snap_feature feature;   /**< Vertices or edges. */
    float radius;                /**< In pixels. 0: no limit. */
    /**
     * Leaves out occluded points. The triangles of any visible object that passes the options can occlude, even outside
     * `root`.
     */
    bool unoccluded_only;
    const octo_pick_options *options; /**< Chooses the objects, `max_distance` and section planes. May be NULL. */
    uint64_t reserved[8];             /**< Leave it zero. */
} octo_snap_query;

/** A vertex, or a point on an edge. */
typedef struct octo_snap_point {
    octo_object object;   /**< The object that it belongs to. */
    uint32_t instance;    /**< The object's instance number, or #OCTO_NO_INDEX. */
    uint32_t vertex;      /**< The caller's own vertex number; for an edge, the lower of its two. */
    uint32_t edge_end;    /**< An edge's other vertex. #OCTO_NO_INDEX for a vertex. */
    float along_edge;     /**< From 0 at `vertex` to 1 at `edge_end`. */
    float point[3];       /**< In world space. */
    float pixel[2];       /**< Where it is on screen. */
    float pixel_distance; /**< Its distance from the pointer, in pixels. */
    float distance;       /**< World units from the eye (orthographic: from the near plane). */
    bool is_rest_pose;    /**< The object is deformed on the GPU, so it is drawn somewhere else. */
    uint32_t part;        /**< The part of the mesh, or #OCTO_NO_INDEX. Of parts that share the vertex, the lowest. */
    uint64_t reserved[3]; /**< Always zero. */
} octo_snap_point;

/**
 * Lists the `capacity` nearest vertices or edges: by pixel distance, then world distance, then the object created
 * first, then vertex numbers. `count` receives the number written. Vertices of one object that share a position, as
 * along a seam, count once under their lowest number, and so do edges. Bounds-only shapes, colliders and custom
 * shapes have no vertices or edges.
 */
OCTO_API octo_status octo_snap(octo_scene *scene, const octo_snap_query *query, octo_snap_point *points,
                               size_t capacity, size_t *count);

OCTO_END_DECLARATIONS

#endif
