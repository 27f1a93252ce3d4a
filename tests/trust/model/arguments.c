/* The arguments that many calls share. */
#include "trust/model/call.h"

#include <math.h>

octo_object draw_handle(call *step)
{
    const model *state = step->state;
    if (state->object_count > 0 && should_corrupt(step)) {
        static const octo_object forgeries[] = {0, 0, 1, (octo_object)1 << 32, UINT32_MAX, UINT64_MAX};
        const octo_object forgery = forgeries[draw(step, LENGTH(forgeries))];
        return state->objects[draw(step, state->object_count)].handle ^ forgery;
    }
    /* Counting from the newest keeps a script's meaning when it gains an object early on. */
    return state->world.count > 0 ? state->world.objects[state->world.count - 1 - draw(step, state->world.count)]
                                  : OCTO_NONE;
}

model_object *draw_object(call *step, octo_object *handle)
{
    *handle = draw_handle(step);
    model_object *object = model_find(step->state, *handle);
    note_fault(step, !object, OCTO_ERROR_DEAD_OBJECT);
    return object;
}

model_object *draw_object_preferring(call *step, bool (*suits)(const model_object *object), octo_object *handle)
{
    model *state = step->state;
    const size_t first = draw(step, 256);
    for (size_t i = 0; i < state->object_count && first % 8 > 0; i++) {
        model_object *object = &state->objects[(first + i) % state->object_count];
        if (object->is_alive && suits(object)) {
            *handle = object->handle;
            return object;
        }
    }
    return draw_object(step, handle);
}

model_object *draw_object_or_none(call *step, octo_object *handle)
{
    *handle = draw(step, 2) ? draw_handle(step) : OCTO_NONE;
    model_object *object = model_find(step->state, *handle);
    note_fault(step, !object && *handle != OCTO_NONE, OCTO_ERROR_DEAD_OBJECT);
    return object;
}

octo_mesh *draw_mesh(call *step)
{
    const unsigned number = draw(step, RANDOM_SCENE_MESHES + 1);
    return number < RANDOM_SCENE_MESHES ? step->state->world.meshes[number] : NULL;
}

octo_ray draw_ray(call *step)
{
    octo_ray ray = random_scene_ray(&step->state->world);
    corrupt_floats(step, ray.origin, 3);
    for (int axis = 0; axis < 3; axis++) {
        allow_status(step, fabsf(ray.origin[axis]) > OCTO_MAX_COORDINATE, OCTO_ERROR_OUT_OF_RANGE);
    }
    corrupt_direction(step, ray.direction, 3);
    corrupt_length(step, &ray.min_distance);
    (void)perturb(step, &ray.max_distance, 1);
    note_fault(step, isnan(ray.max_distance) || ray.max_distance == -INFINITY, OCTO_ERROR_NOT_FINITE);
    note_fault(step, ray.max_distance < 0, OCTO_ERROR_OUT_OF_RANGE);
    return ray;
}

static void perturb_rect(call *step, octo_rect *rect, bool *is_perturbed)
{
    float sides[4] = {rect->x, rect->y, rect->width, rect->height};
    *is_perturbed |= perturb(step, sides, 4);
    *rect = (octo_rect){sides[0], sides[1], sides[2], sides[3]};
}

octo_camera draw_camera(call *step)
{
    octo_camera camera = random_scene_camera(&step->state->world);
    bool is_perturbed = perturb(step, camera.view, 16);
    is_perturbed |= perturb(step, camera.projection, 16);
    is_perturbed |= perturb(step, &camera.pixels_per_point, 1);
    perturb_rect(step, &camera.viewport, &is_perturbed);
    if (should_corrupt(step)) {
        camera.depth_range = (octo_depth_range)3;
        allow_status(step, true, OCTO_ERROR_UNKNOWN_ENUM);
    }
    allow_status(step, is_perturbed, OCTO_ERROR_NO_RAY);
    allow_status(step, is_perturbed, OCTO_ERROR_NOT_FINITE);
    allow_status(step, is_perturbed, OCTO_ERROR_OUT_OF_RANGE);
    step->is_extreme |= is_perturbed;
    return camera;
}

octo_distortion draw_distortion(call *step)
{
    octo_distortion distortion = {.camera = draw_camera(step), .width = 800, .height = 600};
    distortion.strength = random_between(step->source, 0, 0.6f);
    distortion.zoom = random_between(step->source, 0.8f, 1.6f);
    corrupt_length(step, &distortion.strength);
    corrupt_length(step, &distortion.zoom);
    allow_status(step, perturb(step, &distortion.width, 1), OCTO_ERROR_NO_RAY);
    return distortion;
}

void draw_pixel(call *step, float pixel[2])
{
    const bool is_central = random_chance(step->source, 0.7f);
    pixel[0] = is_central ? random_between(step->source, 280, 440) : random_between(step->source, -50, 850);
    pixel[1] = is_central ? random_between(step->source, 200, 330) : random_between(step->source, -50, 650);
    corrupt_floats(step, pixel, 2);
}

static bool is_even_triangle(const octo_hit *hit, void *user)
{
    require(octo_object_exists(user, hit->object));
    return hit->triangle % 2 == 0;
}

static void corrupt_sections(call *step, octo_pick_options *options)
{
    for (size_t i = 0; i < options->section_plane_count; i++) {
        corrupt_floats(step, step->state->world.planes[i].point, 3);
        corrupt_direction(step, step->state->world.planes[i].normal, 3);
    }
    if (should_corrupt(step)) {
        const bool is_missing = draw(step, 2);
        options->section_planes = is_missing ? NULL : options->section_planes;
        options->section_plane_count = is_missing ? 1 : SIZE_MAX / sizeof(octo_plane) + 1;
        note_fault(step, true, is_missing ? OCTO_ERROR_NULL_ARGUMENT : OCTO_ERROR_OUT_OF_RANGE);
    }
}

static void corrupt_options(call *step, octo_pick_options *options)
{
    options->precision = (octo_precision)corrupt_enum(step, options->precision, OCTO_PRECISION_TRIANGLES + 1);
    options->faces = (octo_faces)corrupt_enum(step, options->faces, OCTO_FACES_BOTH + 1);
    corrupt_length(step, &options->tolerance);
    corrupt_length(step, &options->radius);
    (void)perturb(step, &options->max_distance, 1);
    note_fault(step, isnan(options->max_distance) || options->max_distance == -INFINITY, OCTO_ERROR_NOT_FINITE);
    note_fault(step, options->max_distance < 0, OCTO_ERROR_OUT_OF_RANGE);
    corrupt_sections(step, options);
    options->exclude = should_corrupt(step) ? draw_handle(step) : options->exclude;
    if (should_corrupt(step)) {
        options->root = draw_handle(step);
        options->root_only &= options->root != OCTO_NONE;
        options->at_rest &= options->root != OCTO_NONE;
        note_fault(step, options->root != OCTO_NONE && !model_find(step->state, options->root), OCTO_ERROR_DEAD_OBJECT);
    }
}

const octo_pick_options *draw_options(call *step, octo_pick_options *storage)
{
    const unsigned extra = draw(step, 16);
    if (extra < 5) {
        return NULL;
    }
    *storage = random_scene_options(&step->state->world);
    storage->any_hit = extra == 5;
    storage->section_caps = extra >= 13 && storage->section_plane_count > 0;
    storage->hit_filter = extra == 6 ? is_even_triangle : NULL;
    storage->radius = extra == 7 || extra == 8 ? 40 : 0;
    storage->tolerance = extra == 8 || extra == 9 ? 30 : 0;
    if (extra == 10 && step->state->world.count > 0) {
        storage->root = random_scene_object(&step->state->world);
        storage->at_rest = true;
    }
    corrupt_options(step, storage);
    return storage;
}
