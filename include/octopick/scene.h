/** @file
 * Scenes: a set of objects, and the indexes that keep picks fast.
 */
#ifndef OCTOPICK_SCENE_H
#define OCTOPICK_SCENE_H

#include <octopick/mesh.h>

OCTO_BEGIN_DECLARATIONS

/** The most objects in one scene. */
#define OCTO_MAX_OBJECTS ((size_t)1 << 26)

/**
 * A handle to an object. Once the object is destroyed, its scene refuses the handle for ever. Each scene mixes a random
 * number into its handles, so it refuses one from another scene too, except with odds of 1 in 2^31.
 */
typedef uint64_t octo_object;

/** The handle of no object. */
#define OCTO_NONE ((octo_object)0)

/**
 * A set of objects. A change only marks objects as dirty, and the next query brings the indexes up to date. After
 * octo_scene_refresh(), any number of threads may query a scene until it next changes.
 */
typedef struct octo_scene octo_scene;

/** The vector instructions that picks use. All give the same answers, bit for bit. */
typedef enum octo_instruction_set {
    OCTO_INSTRUCTIONS_BEST,     /**< The fastest that the processor has. */
    OCTO_INSTRUCTIONS_PORTABLE, /**< Plain C. */
    OCTO_INSTRUCTIONS_SSE2,     /**< Any x86-64. */
    OCTO_INSTRUCTIONS_AVX2,     /**< Most x86-64 since 2013. */
    OCTO_INSTRUCTIONS_NEON,     /**< 64-bit Arm. */
    OCTO_INSTRUCTIONS_SIMD128   /**< WebAssembly. */
} octo_instruction_set;

/** How to make a scene. */
typedef struct octo_scene_desc {
    const octo_allocator *allocator;      /**< Copied. NULL: the C library's. */
    octo_instruction_set instruction_set; /**< For tests and benchmarks. */
    /** The number of objects to reserve room for, so that no later frame pays for growth. */
    size_t object_capacity;
    /**
     * Called when an object is destroyed, so that its user data can be freed. The handle is already invalid. The hook
     * may change the scene, except during octo_scene_destroy(), which calls it for every object left.
     * It may unwind only in octo_object_destroy() on a scene that has a manager: see octo_manager_recover().
     */
    void (*on_object_destroyed)(octo_object object, void *user_data, void *context);
    void *context; /**< Passed to the hook. */
    /** Such scenes issue the same handles for the same calls, as a replay needs, and so accept each other's. */
    bool has_repeatable_handles;
    uint64_t reserved[7]; /**< Leave it zero. */
} octo_scene_desc;

/** The state of a scene's indexes as of its last query or refresh. */
typedef struct octo_scene_stats {
    size_t objects;                       /**< Living objects of every kind, now. */
    size_t static_indexed;                /**< Objects in the static octree. */
    size_t moving_indexed;                /**< Objects in the other indexes. */
    size_t pending;                       /**< Changed objects that the next query has to look at. */
    size_t nodes;                         /**< Nodes in all the object indexes. */
    uint64_t static_builds;               /**< Times that the static octree was built from scratch. */
    uint64_t index_updates;               /**< Changed objects that the indexes have processed in total. */
    size_t memory;                        /**< Bytes held, without meshes and masks. */
    octo_instruction_set instruction_set; /**< The one in use. */
    uint64_t reserved[8];                 /**< Always zero. */
} octo_scene_stats;

/** Receives the box of one node of the static octree. The root has depth 0. It may unwind. */
typedef void (*octo_node_visitor)(const octo_box *box, uint32_t depth, void *user);

/** Says whether this build, on this processor, can use an instruction set. */
OCTO_API bool octo_instruction_set_supported(octo_instruction_set set);

/** Returns a name such as "AVX2". It is static, and never NULL. */
OCTO_API const char *octo_instruction_set_name(octo_instruction_set set);

/** Makes an empty scene. */
OCTO_API octo_status octo_scene_create(const octo_scene_desc *desc, octo_scene **scene);

/**
 * Destroys a scene and its objects. Destroy what was made from it, such as managers and batch queues, first. While a
 * manager of it lives, or from a callback, this is deferred until the manager is destroyed or the callback returns.
 * NULL is allowed.
 */
OCTO_API void octo_scene_destroy(octo_scene *scene);

/**
 * Refreshes the scene, and builds the static octree afresh if its objects have changed since the last build.
 * Picks are right without it: it only chooses when the cost is paid, such as at the end of loading.
 */
OCTO_API octo_status octo_scene_update_static_octree(octo_scene *scene);

/** Brings the indexes up to date now, as the next query would. Until the next change, queries allocate nothing. */
OCTO_API octo_status octo_scene_refresh(octo_scene *scene);

/**
 * Refreshes the scene, and gives back the memory that destroyed objects have left, and any that `object_capacity` set
 * aside. Handles are not affected. It takes time in proportion to the most objects that the scene has had, and needs
 * memory for a copy of what it keeps.
 */
OCTO_API octo_status octo_scene_trim(octo_scene *scene);

/** Gives every object that has the mesh `old_mesh` the mesh `new_mesh`, which may be NULL. */
OCTO_API octo_status octo_scene_replace_mesh(octo_scene *scene, octo_mesh *old_mesh, octo_mesh *new_mesh);

/** Returns a number that grows with every change that a pick could notice. 0 for NULL. */
OCTO_API uint64_t octo_scene_revision(const octo_scene *scene);

/** Returns the scene's allocator, with both functions set, for a behavior that needs more memory. NULL for NULL. */
OCTO_API const octo_allocator *octo_scene_allocator(const octo_scene *scene);

/** Reports on the indexes, without refreshing them. */
OCTO_API octo_status octo_scene_get_stats(const octo_scene *scene, octo_scene_stats *stats);

/** Calls `visit` for each node of the static octree, parents first, for drawing. `visit` must not change the scene. */
OCTO_API octo_status octo_scene_visit_static_octree(octo_scene *scene, octo_node_visitor visit, void *user);

OCTO_END_DECLARATIONS

#endif
