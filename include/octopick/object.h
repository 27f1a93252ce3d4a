/** @file
 * Objects: their life, hierarchy and properties. A dead handle gives #OCTO_ERROR_DEAD_OBJECT.
 */
#ifndef OCTOPICK_OBJECT_H
#define OCTOPICK_OBJECT_H

#include <octopick/alpha_mask.h>
#include <octopick/scene.h>

OCTO_BEGIN_DECLARATIONS

/** The most ancestors that an object may have. */
#define OCTO_MAX_DEPTH 65535

/** A layer mask that holds all 32 layers. */
#define OCTO_ALL_LAYERS UINT32_MAX

/** What a ray is tested against. */
typedef enum octo_precision {
    OCTO_PRECISION_BEST,         /**< The shape itself where it can be tested, and else the oriented box. */
    OCTO_PRECISION_WORLD_BOX,    /**< The world-aligned box around the oriented box. */
    OCTO_PRECISION_ORIENTED_BOX, /**< The mesh's bounds, carried along by the object's transform. */
    /** The shape itself. A query with this never falls back to a box: see #OCTO_UNAVAILABLE. */
    OCTO_PRECISION_TRIANGLES
} octo_precision;

/** Which sides of a triangle can be hit. */
typedef enum octo_faces {
    OCTO_FACES_DEFAULT, /**< For an object, both. For a query, as each object says. */
    OCTO_FACES_FRONT,   /**< The side from which the vertices run counter-clockwise, in the mesh's space. */
    OCTO_FACES_BACK,    /**< The other side. */
    OCTO_FACES_BOTH     /**< Either. */
} octo_faces;

/** A new object. */
typedef struct octo_object_desc {
    octo_mesh *mesh;     /**< NULL: a group, or an object whose mesh has yet to arrive. */
    octo_object parent;  /**< #OCTO_NONE: a root. */
    float position[3];   /**< Relative to the parent. */
    float rotation[4];   /**< A quaternion of any length. All 0: none. */
    float scale[3];      /**< All 0: 1, 1, 1. */
    bool is_pickable;    /**< Queries see only pickable objects. Not inherited. */
    bool is_static;      /**< It seldom moves, so it belongs in the static octree. */
    void *user_data;     /**< Any pointer of the caller's. */
    const char *name;    /**< Copied. May be NULL. */
    const float *matrix; /**< 16 floats of an affine matrix, in place of position, rotation and scale. */
    bool is_hidden;      /**< Hides its descendants too. */
    bool is_deformed;    /**< A shader moves its vertices, so its triangles cannot be tested here. */
    uint32_t layers;     /**< A bit for each layer that it is on. 0: the first alone. */
    /** A higher one wins a pick whatever the distance. It suits a few objects, such as gizmos. */
    int32_t priority;
    octo_precision precision;    /**< Used by queries at #OCTO_PRECISION_BEST. */
    octo_faces faces;            /**< Used by queries with #OCTO_FACES_DEFAULT. */
    octo_alpha_mask *alpha_mask; /**< May be NULL. */
    uint64_t reserved[16];       /**< Leave it zero. */
} octo_object_desc;

/** An object's properties, as in #octo_object_desc. The pointers are borrowed until the property changes. */
typedef struct octo_object_info {
    octo_mesh *mesh;             /**< May be NULL. */
    octo_alpha_mask *alpha_mask; /**< May be NULL. */
    const char *name;            /**< Empty if it has none. */
    void *user_data;             /**< Any pointer of the caller's. */
    octo_object parent;          /**< #OCTO_NONE for a root. */
    octo_object first_child;     /**< Children are in the order in which they were added. */
    octo_object next_sibling;    /**< #OCTO_NONE for the last. */
    uint32_t depth;              /**< How many ancestors it has. */
    uint32_t instance;           /**< From octo_object_create_instances(), or #OCTO_NO_INDEX. */
    uint32_t layers;             /**< A bit for each layer. */
    int32_t priority;            /**< Higher wins. */
    octo_precision precision;    /**< As it was set. */
    octo_faces faces;            /**< As it was set. */
    bool is_pickable;            /**< Its own flag; see octo_object_is_pickable(). */
    bool is_static;              /**< As it was set. */
    bool is_hidden;              /**< Its own flag; see octo_object_is_visible(). */
    bool is_deformed;            /**< As it was set. */
    /**
     * `mesh` in the object's pose (skin.h), or `mesh` itself if it has none. It has no skin, and
     * octo_mesh_get_primitive() gives its posed corners. Retain it to keep this pose after the object takes another.
     */
    octo_mesh *posed_mesh;
    uint64_t reserved[7]; /**< Always zero. */
} octo_object_info;

/** Makes an object. `object` may be NULL if the handle is not needed. */
OCTO_API octo_status octo_object_create(octo_scene *scene, const octo_object_desc *desc, octo_object *object);

/**
 * Makes `count` objects as `desc` says, or none on an error. Number `i` takes its transform from the 16 floats at
 * `matrices + 16 * i`, and its hits report instance `i`. Each is an ordinary child of `desc->parent`.
 * `objects` receives the handles, and may be NULL.
 */
OCTO_API octo_status octo_object_create_instances(octo_scene *scene, const octo_object_desc *desc,
                                                  const float *matrices, size_t count, octo_object *objects);

/** Destroys an object and its descendants. It never allocates. */
OCTO_API octo_status octo_object_destroy(octo_scene *scene, octo_object object);

/** Says whether a handle names a living object. */
OCTO_API bool octo_object_exists(const octo_scene *scene, octo_object object);

/** Reads an object's properties. */
OCTO_API octo_status octo_object_get_info(const octo_scene *scene, octo_object object, octo_object_info *info);

/** Returns an object's name. It is empty, never NULL, if the object has none or is dead. */
OCTO_API const char *octo_object_name(const octo_scene *scene, octo_object object);

/** Returns an object's user data, or NULL if it is dead. */
OCTO_API void *octo_object_user_data(const octo_scene *scene, octo_object object);

/** Returns an object's parent, or #OCTO_NONE if it is a root or dead. */
OCTO_API octo_object octo_object_parent(const octo_scene *scene, octo_object object);

/** Says whether an object is `root` or one of its descendants. False if either is dead. */
OCTO_API bool octo_object_is_within(const octo_scene *scene, octo_object object, octo_object root);

/**
 * Iterates over `root` and its descendants, parents first; with #OCTO_NONE as `root`, the whole scene. Pass #OCTO_NONE
 * as `previous` to get the first object. #OCTO_NONE comes back after the last.
 */
OCTO_API octo_object octo_object_next(const octo_scene *scene, octo_object root, octo_object previous);

/** Says whether an object exists and neither it nor an ancestor is hidden. */
OCTO_API bool octo_object_is_visible(octo_scene *scene, octo_object object);

/** Says whether an object exists and is pickable, by its own flag or by a hold on it or an ancestor. */
OCTO_API bool octo_object_is_pickable(octo_scene *scene, octo_object object);

/** Moves an object under `parent`, or to the top with #OCTO_NONE. It keeps its transform relative to the parent. */
OCTO_API octo_status octo_object_set_parent(octo_scene *scene, octo_object object, octo_object parent);

/** Sets the mesh, and drops any pose if it is another. With NULL, the object stays pickable and is skipped until it has
 * one again. */
OCTO_API octo_status octo_object_set_mesh(octo_scene *scene, octo_object object, octo_mesh *mesh);

/** Sets the alpha mask, or takes it away with NULL. */
OCTO_API octo_status octo_object_set_alpha_mask(octo_scene *scene, octo_object object, octo_alpha_mask *mask);

/** Sets the name to a copy of `name`, or takes it away with NULL. */
OCTO_API octo_status octo_object_set_name(octo_scene *scene, octo_object object, const char *name);

/** Sets the user data. */
OCTO_API octo_status octo_object_set_user_data(octo_scene *scene, octo_object object, void *user_data);

/** Shows or hides an object, and so its descendants. */
OCTO_API octo_status octo_object_set_visible(octo_scene *scene, octo_object object, bool visible);

/**
 * Shows or hides one part of the object's mesh, for this object alone. A hidden part exists for no query, even with
 * `include_hidden`, and hides nothing. The object's boxes stay those of the whole mesh, but with every part hidden it
 * is never found. A new mesh keeps the same parts hidden if it has as many parts, and otherwise shows them all.
 * #OCTO_ERROR_BAD_INDEX if there is no such part.
 *
 * The first hidden part allocates a bit for each part. After that the cost is constant, and showing never fails.
 */
OCTO_API octo_status octo_object_set_part_visible(octo_scene *scene, octo_object object, uint32_t part, bool visible);

/** Says whether an object has this part and does not hide it. The object's own visibility is not considered. */
OCTO_API bool octo_object_is_part_visible(const octo_scene *scene, octo_object object, uint32_t part);

/** Sets the object's own pickable flag. */
OCTO_API octo_status octo_object_set_pickable(octo_scene *scene, octo_object object, bool pickable);

/** Sets the pickable flag of an object and of all its present descendants. */
OCTO_API octo_status octo_object_set_hierarchy_pickable(octo_scene *scene, octo_object object, bool pickable);

/**
 * Keeps an object and its descendants pickable whatever their flags say, including descendants added later. Holds are
 * counted, so each behavior takes its own.
 */
OCTO_API octo_status octo_object_hold_pickable(octo_scene *scene, octo_object object);

/** Ends one octo_object_hold_pickable(). With none left to end, it returns #OCTO_ERROR_WRONG_ORDER. */
OCTO_API octo_status octo_object_release_pickable(octo_scene *scene, octo_object object);

/** Chooses the index that holds the object. It affects only speed: a static object may still move. */
OCTO_API octo_status octo_object_set_static(octo_scene *scene, octo_object object, bool is_static);

/** Marks an object as deformed on the GPU: the best that a ray can test is then its oriented box. */
OCTO_API octo_status octo_object_set_deformed(octo_scene *scene, octo_object object, bool deformed);

/** Sets the layers. Here 0 means none, so no query finds the object. */
OCTO_API octo_status octo_object_set_layers(octo_scene *scene, octo_object object, uint32_t layers);

/** Sets the priority. A ray tests every object along it whose priority is not 0, even behind a hit. */
OCTO_API octo_status octo_object_set_priority(octo_scene *scene, octo_object object, int32_t priority);

/** Sets the precision at which queries with #OCTO_PRECISION_BEST test the object. */
OCTO_API octo_status octo_object_set_precision(octo_scene *scene, octo_object object, octo_precision precision);

/** Sets which faces can be hit. */
OCTO_API octo_status octo_object_set_faces(octo_scene *scene, octo_object object, octo_faces faces);

OCTO_END_DECLARATIONS

#endif
