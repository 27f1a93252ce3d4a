/** @file
 * The vertices, edges, corners and midpoints nearest to the pointer, for snapping.
 */
#ifndef OCTOPICK_SNAP_H
#define OCTOPICK_SNAP_H

#include <octopick/distortion.h>
#include <octopick/hit.h>

OCTO_BEGIN_DECLARATIONS

/** What to snap to, in the mesh as it is tessellated. #octo_snap_kind looks at the shape instead. */
typedef enum octo_snap_feature {
    OCTO_SNAP_VERTICES, /**< The vertices of triangles, lines and points. */
    OCTO_SNAP_EDGES     /**< The nearest point on each segment, or side of a triangle. */
} octo_snap_feature;

/**
 * What a person would snap to, whatever the tessellation. These are bits, and the lower ranks first.
 *
 * Each object is taken alone, in its pose and without its hidden parts, and angles are measured in the world. Vertex
 * numbers and winding play no part. Positions that differ only by rounding, a few millionths of their coordinates,
 * count as one, and a triangle thinner than that is ignored. A side may meet several shorter ones, as at a T-junction.
 */
typedef enum octo_snap_kind {
    OCTO_SNAP_KIND_NONE = 0, /**< A result of a query by `feature`. */
    /** Where an edge ends, branches, or bends by more than `crease_angle`. Each point of a point mesh is one too. */
    OCTO_SNAP_KIND_CORNER = 1,
    /**
     * The middle of a whole straight edge, as the section planes leave it. Each end must be a corner, or a rounded
     * one: within half of the edge's length it leads to a corner, or turns by more than `crease_angle`. So a curve has
     * none.
     */
    OCTO_SNAP_KIND_MIDPOINT = 2,
    /**
     * A point where an edge passes nearest to the pointer. Edges are creases, open boundaries, where more than two
     * faces meet, the segments of a line mesh, and the outlines that section planes cut. With `section_caps`, so is the
     * line where two caps meet. A straight edge is listed once, and a curve wherever it stops getting nearer.
     */
    OCTO_SNAP_KIND_EDGE = 4,
    OCTO_SNAP_KIND_ALL = 7 /**< All three, for a query. */
} octo_snap_kind;

/** A search around a pixel. Set one of `camera` and `display`. */
typedef struct octo_snap_query {
    const octo_camera *camera;   /**< Only what lies between its near and far planes is found. */
    const octo_display *display; /**< Pixels are then displayed ones, and nothing cropped is found. */
    float x;                     /**< In pixels. Outside the viewport or the display, nothing is found. */
    float y;                     /**< As `x`, but downwards. */
    octo_snap_feature feature;   /**< Vertices or edges. Leave it zero if you set `kinds`. */
    float radius;                /**< In pixels. 0: no limit. */
    /**
     * Leaves out occluded points. Unless `occluders` is set, the triangles of any visible object that passes the
     * options can occlude, even outside `root`.
     */
    bool unoccluded_only;
    const octo_pick_options *options; /**< Chooses the objects, `max_distance` and section planes. May be NULL. */
    /**
     * Chooses what can occlude, in place of `options`, and implies `unoccluded_only`. Zeroed options choose every
     * visible object. They apply as for a pick, with both filters, but always at #OCTO_PRECISION_TRIANGLES and at any
     * distance. If they have no section planes, they take the planes, `section_layers` and `section_caps` of `options`.
     * May be NULL.
     */
    const octo_pick_options *occluders;
    /**
     * Bits of #octo_snap_kind, in place of `feature`. Set a `radius` too: without octo_mesh_index_creases(), the search
     * examines every triangle within it. A midpoint also costs a step for each vertex along its edge.
     */
    uint32_t kinds;
    /**
     * For `kinds`: faces that turn by more than this make a crease, and an edge that bends by more has a corner. In
     * radians, below pi. An angle within a thousandth of it is not more. 0: 30 degrees.
     */
    float crease_angle;
    /**
     * For `kinds`: gaps up to this wide, in world units, are closed. Use it for a CAD export whose faces were
     * tessellated apart, where each crack would be an edge with corners. Keep it well below the smallest real feature.
     * In each mesh it is limited to 1/64 of the diagonal of that mesh's bounds.
     */
    float weld_distance;
    uint64_t reserved[5]; /**< Leave it zero. */
} octo_snap_query;

/**
 * A vertex, or a point on an edge. For #OCTO_SNAP_KIND_EDGE, `vertex` and `edge_end` are those of the side or segment
 * that the point is on, and for a midpoint those of the whole edge. Either is #OCTO_NO_INDEX where a section plane has
 * made the point or the end, and the mesh has no vertex.
 */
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
    octo_snap_kind kind;  /**< What it is. */
    /** The triangle, segment or point that it is on; of several, the lowest. #OCTO_NO_INDEX between two caps. */
    uint32_t triangle;
    uint32_t section_plane; /**< With `kinds`, the first section plane that cuts there. Otherwise #OCTO_NO_INDEX. */
    uint64_t reserved[2];   /**< Always zero. */
} octo_snap_point;

/**
 * Lists the `capacity` nearest vertices or edges: by pixel distance, then world distance, then the object created
 * first, then vertex numbers. `count` receives the number written. Vertices of one object that share a position, as
 * along a seam, count once under their lowest number, and so do edges. Bounds-only shapes, colliders and custom
 * shapes have no vertices or edges.
 *
 * With `kinds`, the corners within the radius come first, then the midpoints, then the edges, each in that order. It
 * returns #OCTO_ERROR_UNKNOWN_ENUM for any other bit, and #OCTO_ERROR_CONFLICTING_FIELDS if `feature` is set too.
 */
OCTO_API octo_status octo_snap(octo_scene *scene, const octo_snap_query *query, octo_snap_point *points,
                               size_t capacity, size_t *count);

/**
 * Finds a mesh's creases once, so that snaps by kind skip its smooth triangles at any `crease_angle`. They find the
 * same points. It is worth it for a dense mesh that is seen from afar. It keeps under a byte a triangle, and needs 19
 * while it runs. A refitted or posed mesh does not inherit the index, and an object that is stretched many times over
 * gains little.
 *
 * This is the one call that changes a mesh, so no other thread may be using it. A second call does nothing. It returns
 * #OCTO_ERROR_WRONG_SHAPE for a mesh without triangles, and #OCTO_ERROR_UNSUPPORTED_OPTION for a posed one.
 */
OCTO_API octo_status octo_mesh_index_creases(octo_mesh *mesh);

OCTO_END_DECLARATIONS

#endif
