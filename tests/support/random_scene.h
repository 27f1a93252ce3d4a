/*
 * Seeded scenes of every shape, with mirrored, sheared, flattened and far-away objects, hierarchies, exact ties and
 * priorities; and random edits, rays and options for them. One seed gives one scene on every instruction set.
 */
#ifndef TESTS_SUPPORT_RANDOM_SCENE_H
#define TESTS_SUPPORT_RANDOM_SCENE_H

#include "support/random.h"

#include <octopick/octopick.h>

#define RANDOM_SCENE_MAX_OBJECTS 1024
#define RANDOM_SCENE_MESHES 15
#define RANDOM_SCENE_PLANES 3

/* Most objects lie within this of the origin on each axis. */
#define RANDOM_SCENE_EXTENT 8.0f

typedef struct random_scene_desc {
    uint64_t seed;
    size_t object_count; /* at the start */
    octo_instruction_set instruction_set;
    const octo_allocator *allocator; /* for the scene, its meshes and its mask; may be NULL */
    bool has_lines_and_points;
    octo_storage storage; /* of its triangles, lines and points */
} random_scene_desc;

typedef struct random_scene {
    octo_scene *scene;
    rng source;
    octo_object objects[RANDOM_SCENE_MAX_OBJECTS]; /* all that live, oldest first */
    size_t count;
    octo_mesh *meshes[RANDOM_SCENE_MESHES];
    size_t mesh_count;
    octo_alpha_mask *mask;
    octo_plane planes[RANDOM_SCENE_PLANES]; /* those of the last random options */
} random_scene;

/* These fail only if the allocator does. Destroy the scene even if making it failed. */
octo_status random_scene_create(const random_scene_desc *desc, random_scene *world);
octo_status random_scene_edit(random_scene *world);
void random_scene_destroy(random_scene *world);

/*
 * Replaces a mesh that has packed arrays with the same in another storage, or leaves it if that fails. A borrowed one
 * keeps the old mesh alive for its arrays.
 */
octo_status change_storage(octo_mesh **mesh, octo_storage storage, const octo_allocator *allocator);

/* A living object, or OCTO_NONE in an empty scene. */
octo_object random_scene_object(random_scene *world);

/* Most are aimed at an object, often exactly at a vertex or an edge; some run along an axis, or have limits. */
octo_ray random_scene_ray(random_scene *world);

/* Sets each option that the oracle knows, now and then. */
octo_pick_options random_scene_options(random_scene *world);

/* A perspective or orthographic camera, in any convention, that looks into the scene. */
octo_camera random_scene_camera(random_scene *world);

#endif
