/* Finds the objects that may show in a region, and how each is to be drawn. */
#include "gl/maths.h"
#include "gl/picker.h"

#include <octopick/region.h>
#include <octopick/transform.h>

#include <stdlib.h>

typedef struct draw_list_builder {
    octo_gl_picker *picker;
    octo_gl_batch *batch;
    const octo_pick_options *options;
} draw_list_builder;

static mat4s cube_to_box(vec3s low, vec3s high)
{
    const mat4s to_centre = glms_translate_make(glms_vec3_center(low, high));
    return glms_scale(to_centre, glms_vec3_sub(high, low));
}

static mat4s cube_to_world_box(mat4s cube_to_world)
{
    const vec3s centre = glms_vec3(cube_to_world.col[3]);
    vec3s reach = glms_vec3_zero();
    for (size_t axis = 0; axis < 3; axis++) {
        reach = glms_vec3_muladds(glms_vec3_abs(glms_vec3(cube_to_world.col[axis])), 0.5f, reach);
    }
    return cube_to_box(glms_vec3_sub(centre, reach), glms_vec3_add(centre, reach));
}

/* As a ray would: what has no triangles to trust is tested as its oriented box. */
static void choose_precision(const draw_list_builder *job, const octo_object_info *object, const octo_mesh_info *mesh,
                             octo_gl_drawn_object *drawn)
{
    const octo_precision asked = job->options->precision ? job->options->precision : object->precision;
    const bool is_testable = mesh->shape != OCTO_SHAPE_BOUNDS && !object->is_deformed;
    if (asked == OCTO_PRECISION_WORLD_BOX || asked == OCTO_PRECISION_ORIENTED_BOX) {
        drawn->precision = asked;
    } else if (!is_testable) {
        drawn->precision = OCTO_PRECISION_ORIENTED_BOX;
        drawn->outcome = asked == OCTO_PRECISION_TRIANGLES ? OCTO_UNAVAILABLE : OCTO_HIT;
    }
}

/* Makes an entry, whose `to_world` is the object's, draw the cube as the box around `bounds`. */
static void place_box(const octo_box *bounds, octo_gl_drawn_object *drawn)
{
    const mat4s world = octo_gl_matrix(drawn->to_world);
    mat4s to_local = cube_to_box(octo_gl_vector(bounds->min), octo_gl_vector(bounds->max));
    mat4s to_world = glms_mat4_mul(world, to_local);
    if (drawn->precision == OCTO_PRECISION_WORLD_BOX) {
        to_world = cube_to_world_box(to_world);
        to_local = glms_mat4_mul(glms_mat4_inv(world), to_world);
    }
    octo_gl_store_matrix(to_world, drawn->to_world);
    octo_gl_store_matrix(to_local, drawn->to_local);
}

static octo_status choose_shape(const draw_list_builder *job, const octo_object_info *object,
                                octo_gl_drawn_object *drawn, octo_gl_draw_item *item)
{
    octo_gl_cache *cache = &job->picker->cache;
    octo_mesh_info mesh = {0};
    (void)octo_mesh_get_info(object->mesh, &mesh);
    drawn->asset_id = mesh.asset_id;
    if (item->drawer) {
        octo_gl_store_matrix(glms_mat4_inv(octo_gl_matrix(drawn->to_world)), drawn->to_local);
        return object->alpha_mask ? octo_gl_cache_mask(cache, object->alpha_mask, &item->alpha_mask) : OCTO_OK;
    }
    choose_precision(job, object, &mesh, drawn);
    if (drawn->precision != OCTO_PRECISION_TRIANGLES) {
        place_box(&mesh.bounds, drawn);
        item->faces = OCTO_FACES_BOTH;
        drawn->mesh = octo_mesh_retain(job->picker->cube);
        return octo_gl_cache_mesh(cache, drawn->mesh, &item->geometry);
    }
    octo_gl_store_matrix(glms_mat4_identity(), drawn->to_local);
    drawn->mesh = octo_mesh_retain(object->mesh);
    const octo_status status = octo_gl_cache_mesh(cache, drawn->mesh, &item->geometry);
    if (item->geometry.is_wide_lines) {
        item->faces = OCTO_FACES_BOTH;
    } else if (status == OCTO_OK && object->alpha_mask && octo_gl_has_uvs(&mesh)) {
        return octo_gl_cache_mask(cache, object->alpha_mask, &item->alpha_mask);
    }
    return status;
}

static octo_status add_object(const draw_list_builder *job, octo_object object, const octo_gl_drawer_entry *drawer)
{
    const octo_pick_options *options = job->options;
    octo_object_info info;
    if (octo_object_get_info(job->picker->scene, object, &info) != OCTO_OK) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    OCTO_TRY(OCTO_ARRAY_RESERVE(&job->picker->heap, &job->picker->items, job->picker->items.count + 1));
    octo_gl_drawn_object *drawn = OCTO_ARRAY_PUSH(&job->picker->heap, &job->batch->objects);
    if (!drawn) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *drawn = (octo_gl_drawn_object){
        .object = object,
        .instance = info.instance,
        .outcome = OCTO_HIT,
        .precision = OCTO_PRECISION_TRIANGLES,
        .least_depth = INFINITY,
    };
    (void)octo_object_get_world_matrix(job->picker->scene, object, drawn->to_world);
    drawn->is_mirrored = octo_gl_is_mirror(drawn->to_world);
    const octo_faces faces = options->faces ? options->faces : info.faces;
    octo_gl_draw_item *item = &job->picker->items.items[job->picker->items.count++];
    *item = (octo_gl_draw_item){
        .priority = info.priority,
        .drawer = drawer,
        .faces = faces ? faces : OCTO_FACES_BOTH,
        .is_mirrored = drawn->is_mirrored,
        .is_cut = options->section_plane_count > 0 &&
                  (options->section_layers == 0 || (options->section_layers & info.layers) != 0),
        .id = (uint32_t)job->batch->objects.count - 1,
    };
    return choose_shape(job, &info, drawn, item);
}

/* The octree knows nothing of where such a drawer draws. */
static bool is_unbounded(const octo_scene *scene, const octo_gl_drawer_entry *entry)
{
    octo_object_info info;
    return octo_object_get_info(scene, entry->object, &info) == OCTO_OK &&
           (!entry->drawer.stays_in_bounds || !info.mesh);
}

static bool takes_part(octo_scene *scene, octo_object object, const octo_pick_options *options)
{
    octo_object_info info = {0};
    (void)octo_object_get_info(scene, object, &info);
    const bool is_under_root =
        options->root_only ? object == options->root : octo_object_is_within(scene, object, options->root);
    return octo_object_is_pickable(scene, object) &&
           (options->include_hidden || octo_object_is_visible(scene, object)) &&
           (info.layers & (options->layers ? options->layers : OCTO_ALL_LAYERS)) != 0 &&
           (options->root == OCTO_NONE || is_under_root) && !octo_object_is_within(scene, object, options->exclude) &&
           (!options->object_filter || options->object_filter(object, options->filter_user));
}

static octo_status add_unbounded(const draw_list_builder *job)
{
    octo_scene *scene = job->picker->scene;
    const octo_gl_drawer_entry *entries = job->picker->drawers.items;
    octo_status status = OCTO_OK;
    for (size_t i = 0; i < job->picker->drawers.count && status == OCTO_OK; i++) {
        if (is_unbounded(scene, &entries[i]) && takes_part(scene, entries[i].object, job->options)) {
            status = add_object(job, entries[i].object, &entries[i]);
        }
    }
    return status;
}

/* World boxes hold all that is drawn, and the tolerance lets in the wide lines that pass nearby. */
static octo_status find_candidates(const draw_list_builder *job, const octo_gl_pick_region *region, size_t *count)
{
    octo_gl_picker *picker = job->picker;
    octo_pick_options options = *job->options;
    options.precision = OCTO_PRECISION_WORLD_BOX;
    const octo_region selection = {
        .camera = &job->batch->camera,
        .kind = OCTO_REGION_RECTANGLE,
        .from = {(float)region->low[0] - options.tolerance, (float)region->low[1] - options.tolerance},
        .to = {(float)region->high[0] + options.tolerance, (float)region->high[1] + options.tolerance},
        .options = &options,
    };
    for (;;) {
        const size_t capacity = picker->candidates.capacity;
        octo_status status = octo_select(job->picker->scene, &selection, picker->candidates.items, capacity, count);
        if (status == OCTO_OK) {
            status = OCTO_ARRAY_RESERVE(&picker->heap, &picker->candidates, *count);
        }
        if (status != OCTO_OK || *count <= capacity) {
            return status;
        }
    }
}

static octo_object drawer_key(const octo_gl_draw_item *item)
{
    return item->drawer ? item->drawer->object : OCTO_NONE;
}

int octo_gl_compare_draws(const octo_gl_draw_item *a, const octo_gl_draw_item *b)
{
    const int orders[] = {
        OCTO_GL_COMPARE(a->priority, b->priority),
        OCTO_GL_COMPARE(drawer_key(a), drawer_key(b)),
        OCTO_GL_COMPARE(a->geometry.buffer, b->geometry.buffer),
        OCTO_GL_COMPARE(a->alpha_mask.texture, b->alpha_mask.texture),
        OCTO_GL_COMPARE(a->faces, b->faces),
        OCTO_GL_COMPARE(a->is_mirrored, b->is_mirrored),
        OCTO_GL_COMPARE(a->is_cut, b->is_cut),
    };
    size_t first_difference = 0;
    while (first_difference + 1 < sizeof orders / sizeof orders[0] && orders[first_difference] == 0) {
        first_difference++;
    }
    return orders[first_difference];
}

static int by_drawing_order(const void *first, const void *second)
{
    const octo_gl_draw_item *a = first;
    const octo_gl_draw_item *b = second;
    const int order = octo_gl_compare_draws(a, b);
    return order != 0 ? order : OCTO_GL_COMPARE(a->id, b->id);
}

octo_status octo_gl_build_draw_list(octo_gl_picker *picker, octo_gl_batch *batch, const octo_gl_pick_region *region,
                                    const octo_pick_options *options)
{
    const draw_list_builder job = {.picker = picker, .batch = batch, .options = options};
    size_t count = 0;
    picker->items.count = 0;
    octo_status status = find_candidates(&job, region, &count);
    const octo_object *candidates = picker->candidates.items;
    for (size_t i = 0; i < count && status == OCTO_OK; i++) {
        const octo_gl_drawer_entry *drawer = octo_gl_find_drawer(picker, candidates[i]);
        if (!drawer || drawer->drawer.stays_in_bounds) {
            status = add_object(&job, candidates[i], drawer);
        }
    }
    status = status == OCTO_OK ? add_unbounded(&job) : status;
    if (picker->items.count > 1) {
        qsort(picker->items.items, picker->items.count, sizeof(octo_gl_draw_item), by_drawing_order);
    }
    return status;
}
