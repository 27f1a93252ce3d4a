/** @file
 * What a pick finds, and the options that all queries share.
 */
#ifndef OCTOPICK_HIT_H
#define OCTOPICK_HIT_H

#include <octopick/object.h>

OCTO_BEGIN_DECLARATIONS

/** The most section planes in one query. */
#define OCTO_MAX_SECTION_PLANES 64

/** How a pick ended. */
typedef enum octo_outcome {
    OCTO_MISS, /**< Nothing was hit. */
    OCTO_HIT,  /**< Something was hit. */
    /**
     * Only for a query at #OCTO_PRECISION_TRIANGLES: before any hit, the ray enters the oriented box of an object whose
     * triangles cannot be tested, since it is bounds only or deformed. The hit describes that box.
     */
    OCTO_UNAVAILABLE
} octo_outcome;

/**
 * The result of a pick. Of two hits, the higher priority wins, then the smaller distance, then the object created
 * first, then the lower triangle number. Under an orthographic camera, whose near plane may be too far off for
 * `distance` to tell two hits apart, the nearer `point` comes before the object created first.
 */
typedef struct octo_hit { /* NOLINT(clang-analyzer-optin.performance.Padding): the ABI fixes the order. */
    octo_outcome outcome; /**< Whether anything was hit, and so whether the other fields apply. */
    octo_object object;   /**< #OCTO_NONE for a miss. */
    float distance;       /**< World units from the ray's origin. Infinity for a miss. */
    float point[3];       /**< In world space. */
    float local_point[3]; /**< In the mesh's space. Within its bounds, unless it is on a larger world box. */
    /** The unit normal of the front face, in world space. Where there is no face, it points against the ray. */
    float normal[3];
    float barycentric[3];     /**< The weight of each of the primitive's vertices. Zero for a box. */
    uint32_t triangle;        /**< The triangle, segment or point. #OCTO_NO_INDEX for a box or a collider. */
    uint32_t instance;        /**< The object's instance number, or #OCTO_NO_INDEX. */
    octo_precision precision; /**< What was tested. Never #OCTO_PRECISION_BEST for a hit. */
    bool is_back_face;        /**< The ray came from behind the triangle. */
    bool has_uv;              /**< The mesh has UVs, and this is no box hit. */
    float uv[2];              /**< Interpolated, and not wrapped. */
    float grid[2];            /**< Fractional column and row in a height field or tile map. */
    float pixel_distance;     /**< How far from the pointer a line, point or near miss is. 0 for an exact hit. */
    uint64_t asset_id;        /**< The mesh's `asset_id`. */
    uint32_t part;            /**< The part of the mesh. #OCTO_NO_INDEX if it has none, for a box and for a miss. */
    bool is_cap;              /**< It is on a section cap. The normal is the plane's, and there is no triangle. */
    uint64_t reserved[3];     /**< Always zero. */
} octo_hit;

/** The work that queries did. Queries add to these counts, so zero them first. */
typedef struct octo_query_stats {
    uint64_t queries;          /**< Rays, snaps and selections. */
    uint64_t nodes_visited;    /**< In the object octrees and the mesh BVHs. */
    uint64_t objects_tested;   /**< Candidates that the broadphase handed over. */
    uint64_t triangles_tested; /**< Primitives handed to the narrowphase, counted in blocks of eight. */
    uint64_t reserved[4];      /**< Leave it zero. */
} octo_query_stats;

/**
 * Returns whether an object takes part in a query. It must not change the scene. It may unwind, but not from a batch or
 * the GPU pass. If a manager made the query, see octo_manager_recover().
 */
typedef bool (*octo_object_filter)(octo_object object, void *user);

/**
 * Returns whether a hit counts; if not, the search goes on. Hits come in no order. It must not change the scene. It may
 * unwind where an #octo_object_filter may.
 */
typedef bool (*octo_hit_filter)(const octo_hit *hit, void *user);

/** What a query looks at, and how closely. */
typedef struct octo_pick_options { /* NOLINT(clang-analyzer-optin.performance.Padding): the ABI fixes the order. */
    octo_precision precision;      /**< Any value but #OCTO_PRECISION_BEST overrides each object's own. */
    octo_faces faces;              /**< Any value but the default overrides each object's own. */
    uint32_t layers;               /**< Only objects on one of these layers. 0: all. */
    float max_distance;            /**< Limits the distance, in addition to the ray's own limit. 0: none. */
    bool any_hit;                  /**< Stop at the first hit found, which need not be the nearest. For occlusion. */
    bool include_hidden;           /**< Hidden objects count too. */
    bool one_hit_per_object;       /**< In a list of hits, keep only each object's first. */
    /**
     * Tests `root`, which must be set, and its descendants without their own effect scales. The cost is linear in them,
     * except in a large group that has moved or been scaled.
     */
    bool at_rest;
    octo_object root;                 /**< If set, only this object and its descendants are tested. */
    bool root_only;                   /**< Tests `root` alone, without its descendants. */
    octo_object exclude;              /**< Skips this object and its descendants. A dead handle skips nothing. */
    const octo_plane *section_planes; /**< Each cuts away the side that its normal points to. */
    size_t section_plane_count;       /**< Up to #OCTO_MAX_SECTION_PLANES. */
    uint32_t section_layers;          /**< The planes cut only objects on one of these layers. 0: all. */
    /**
     * How near lines and points must pass, in pixels. 0: 5 points. For a ray without a camera, a pixel is a thousandth
     * of a radian. The line or point nearest in pixels wins, unless a surface hides it, or one that is clearly nearer
     * in depth is under the pointer.
     */
    float tolerance;
    /**
     * Where a nearest pick hits nothing, it takes the nearest object within this many pixels. 0: none. The distance is
     * measured to the edges of triangles, and not to the outline of a tile or of a hole in an alpha mask.
     */
    float radius;
    octo_object_filter object_filter; /**< May be NULL. */
    octo_hit_filter hit_filter;       /**< May be NULL. Snaps do not call it, nor selections unless visible-only. */
    void *filter_user;                /**< Passed to both filters. */
    octo_query_stats *stats;          /**< May be NULL. Give each thread its own. */
    /**
     * A closed mesh that the section planes cut is solid, so a ray hits the cut. A mesh is taken to be closed where the
     * ray's line leaves it as often as it enters it. Regions count a cap as part of its object. A cap hides snaps
     * behind it, but not its own outline.
     */
    bool section_caps;
    uint64_t reserved[15]; /**< Leave it zero. */
} octo_pick_options;

/** Returns the hit that stands for a miss. */
OCTO_API octo_hit octo_miss(void);

OCTO_END_DECLARATIONS

#endif
