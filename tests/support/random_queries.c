#include "support/random_scene.h"

#include "support/dvec.h"

static dvec any_vector(rng *source, float extent)
{
    float vector[3];
    random_vector(source, -extent, extent, vector);
    return dvec_of(vector);
}

/* A vertex, the middle of an edge or an inner point of one of an object's primitives; or else its origin. */
static dvec any_target(random_scene *world)
{
    const octo_object object = random_scene_object(world);
    octo_object_info info;
    float matrix[16];
    if (random_chance(&world->source, 0.15f) || octo_object_get_info(world->scene, object, &info) != OCTO_OK ||
        octo_object_get_world_matrix(world->scene, object, matrix) != OCTO_OK) {
        return any_vector(&world->source, RANDOM_SCENE_EXTENT);
    }
    octo_mesh_info mesh;
    octo_primitive primitive = {0};
    if (octo_mesh_get_info(info.mesh, &mesh) == OCTO_OK && mesh.primitive_count > 0) {
        octo_mesh_get_primitive(info.mesh, (uint32_t)random_below(&world->source, mesh.primitive_count), &primitive);
    }
    static const dvec weights[] = {{1, 0, 0}, {0, 0.5, 0.5}, {0.2, 0.3, 0.5}, {0.7, 0.2, 0.1}, {0.05, 0.9, 0.05}};
    const dvec corners[3] = {dvec_of(primitive.positions[0]), dvec_of(primitive.positions[1]),
                             dvec_of(primitive.positions[2])};
    return dvec_transform(matrix, dvec_blend(corners, weights[random_below(&world->source, 5)]));
}

octo_ray random_scene_ray(random_scene *world)
{
    rng *source = &world->source;
    const dvec target = any_target(world);
    octo_ray ray = {0};
    if (random_chance(source, 0.15f)) {
        const size_t axis = random_below(source, 3);
        ray.direction[axis] = random_chance(source, 0.5f) ? 1 : -1;
        dvec_store(dvec_step(target, dvec_of(ray.direction), -(double)random_below(source, 20)), ray.origin);
    } else {
        const dvec anchor = random_chance(source, 0.5f) ? target : (dvec){0};
        const float extent = random_chance(source, 0.3f) ? 1 : 2 * RANDOM_SCENE_EXTENT;
        dvec_store(dvec_step(anchor, any_vector(source, extent), 1), ray.origin);
        dvec_store(dvec_sub(target, dvec_of(ray.origin)), ray.direction);
    }
    if (!(dvec_length(dvec_of(ray.origin)) < 1e30 && isnormal(dvec_length(dvec_of(ray.direction))))) {
        /* The target is so far away that floats cannot aim at it. */
        ray = (octo_ray){.direction = {1, 2, 3}};
    }
    ray.min_distance = random_chance(source, 0.15f) ? random_between(source, 0, 10) : 0;
    ray.max_distance = random_chance(source, 0.15f) ? ray.min_distance + random_between(source, 1, 20) : 0;
    return ray;
}

static bool is_on_odd_layers(octo_object object, void *user)
{
    octo_object_info info = {0};
    octo_object_get_info(user, object, &info);
    return info.layers % 2 == 1;
}

/* Prefers a parent, whose subtree is more than itself. */
static octo_object any_subtree(random_scene *world)
{
    octo_object object = random_scene_object(world);
    for (int tries = 0; tries < 4 && octo_object_parent(world->scene, object) == OCTO_NONE; tries++) {
        object = random_scene_object(world);
    }
    const octo_object parent = octo_object_parent(world->scene, object);
    return parent != OCTO_NONE ? parent : object;
}

octo_pick_options random_scene_options(random_scene *world)
{
    rng *source = &world->source;
    octo_pick_options options = {.section_planes = world->planes, .filter_user = world->scene};
    options.precision = (octo_precision)(random_chance(source, 0.4f) ? random_below(source, 4) : 0);
    options.faces = (octo_faces)(random_chance(source, 0.3f) ? random_below(source, 4) : 0);
    options.layers = random_chance(source, 0.2f) ? (uint32_t)random_below(source, 8) : 0;
    options.max_distance = random_chance(source, 0.1f) ? random_between(source, 10, 30) : 0;
    options.include_hidden = random_chance(source, 0.2f);
    options.one_hit_per_object = random_chance(source, 0.2f);
    options.root = random_chance(source, 0.06f) ? any_subtree(world) : OCTO_NONE;
    options.root_only = options.root != OCTO_NONE && random_chance(source, 0.3f);
    options.exclude = random_chance(source, 0.2f) ? any_subtree(world) : OCTO_NONE;
    options.section_plane_count = random_chance(source, 0.25f) ? 1 + random_below(source, RANDOM_SCENE_PLANES) : 0;
    options.section_layers = random_chance(source, 0.3f) ? (uint32_t)random_below(source, 8) : 0;
    options.object_filter = random_chance(source, 0.1f) ? is_on_odd_layers : NULL;
    for (size_t i = 0; i < options.section_plane_count; i++) {
        const dvec normal = any_vector(source, 3);
        dvec_store(normal, world->planes[i].normal);
        dvec_store(dvec_scale(normal, random_between(source, -0.5f, 1)), world->planes[i].point);
    }
    return options;
}

octo_camera random_scene_camera(random_scene *world)
{
    rng *source = &world->source;
    octo_camera camera = {.viewport = {40, 25, 640, 480}};
    camera.depth_range = (octo_depth_range)random_below(source, 3);
    camera.clip_y_down = random_chance(source, 0.3f);
    float eye[3];
    float target[3];
    float up[3];
    random_vector(source, -2 * RANDOM_SCENE_EXTENT, 2 * RANDOM_SCENE_EXTENT, eye);
    random_vector(source, -3, 3, target);
    random_direction(source, up);
    octo_camera_look_at(&camera, eye, target, up);
    const float near_distance = random_chance(source, 0.3f) ? 6 : 0.25f;
    const float far_distance = random_chance(source, 0.3f) ? 18 : 90;
    if (random_chance(source, 0.3f)) {
        octo_camera_orthographic(&camera, &(octo_view_volume){-9, 7, -6, 6, near_distance, far_distance});
    } else {
        const float angle = random_between(source, 0.4f, 1.6f);
        octo_camera_perspective(&camera, angle, near_distance, random_chance(source, 0.2f) ? INFINITY : far_distance);
    }
    return camera;
}
