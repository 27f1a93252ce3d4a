/* Finds the objects that may show in a region, and how each is to be drawn. */
#include "gl/matrix.h"
#include "gl/picker.h"

#include <octopick/id_buffer.h>
#include <octopick/region.h>
#include <octopick/transform.h>

#include <stdlib.h>

typedef struct draw_list_builder {
    octo_gl_picker *picker;
    octo_gl_batch *batch;
    const octo_pick_options *options;
} draw_list_builder;

/* Sets the matrix that draws the unit cube as the object's box. */
static void place_box(octo_box box, octo_gl_drawn_object *drawn)
{
    mat4s world = octo_gl_matrix(drawn->world);
    vec3s corners[2];
    glm_vec3_copy(box.min, corners[0].raw);
    glm_vec3_copy(box.max, corners[1].raw);
    if (drawn->precision == OCTO_PRECISION_WORLD_BOX) {
        glms_aabb_transform(corners, world, corners);
        world = glms_mat4_identity();
    }
    const mat4s centred = glms_translate(world, glms_vec3_center(corners[0], corners[1]));
    octo_gl_store_matrix(glms_scale(centred, glms_vec3_sub(corners[1], corners[0])), drawn->model);
}

static octo_status choose_geometry(const draw_list_builder *job, const octo_object_info *object,
                                   octo_gl_drawn_object *drawn, octo_gl_draw_item *item)
{
    octo_gl_cache *cache = &job->picker->cache;
    octo_mesh_info mesh = {0};
    (void)octo_mesh_get_info(object->mesh, &mesh);
    drawn->asset_id = mesh.asset_id;
    if (item->drawer) {
        return object->alpha_mask ? octo_gl_cache_mask(cache, object->alpha_mask, &item->alpha_mask) : OCTO_OK;
    }
    drawn->mesh = octo_mesh_retain(object->mesh);
    if (drawn->precision != OCTO_PRECISION_TRIANGLES) {
        place_box(mesh.bounds, drawn);
        item->faces = OCTO_FACES_BOTH;
        return octo_gl_cache_mesh(cache, job->picker->cube, &item->geometry);
    }
    OCTO_TRY(octo_gl_cache_mesh(cache, drawn->mesh, &item->geometry));
    drawn->is_wide_lines = item->geometry.is_wide_lines;
    if (drawn->is_wide_lines) {
        item->faces = OCTO_FACES_BOTH;
    } else if (object->alpha_mask && mesh.has_uvs) {
        return octo_gl_cache_mask(cache, object->alpha_mask, &item->alpha_mask);
    }
    return OCTO_OK;
}

/* Adds nothing if `options` leave the object out. */
static octo_status add_object(const draw_list_builder *job, octo_object object, const octo_gl_drawer_entry *drawer,
                              const octo_pick_options *options)
{
    octo_gl_picker *picker = job->picker;
    octo_pick_rules rules;
    octo_object_info info;
    OCTO_TRY(octo_object_get_pick_rules(picker->scene, object, options, &rules));
    if (!rules.takes_part) {
        return OCTO_OK;
    }
    OCTO_TRY(octo_object_get_info(picker->scene, object, &info));
    OCTO_TRY(OCTO_ARRAY_RESERVE(&picker->heap, &picker->items, picker->items.count + 1));
    octo_gl_drawn_object *drawn = OCTO_ARRAY_PUSH(&picker->heap, &job->batch->objects);
    if (!drawn) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *drawn = (octo_gl_drawn_object){
        .object = object,
        .instance = info.instance,
        .outcome = drawer ? OCTO_HIT : rules.outcome,
        .precision = drawer ? OCTO_PRECISION_TRIANGLES : rules.precision,
        .least_depth = INFINITY,
    };
    (void)octo_object_get_world_matrix(picker->scene, object, drawn->world);
    memcpy(drawn->model, drawn->world, sizeof drawn->model);
    octo_gl_draw_item *item = &picker->items.items[picker->items.count++];
    *item = (octo_gl_draw_item){
        .priority = info.priority,
        .drawer = drawer,
        .faces = rules.faces,
        .is_mirrored = octo_gl_is_mirror(drawn->world),
        .is_cut = rules.is_cut,
        .id = (uint32_t)job->batch->objects.count - 1,
    };
    return choose_geometry(job, &info, drawn, item);
}

/* The octree knows nothing of where such a drawer draws. */
static bool is_unbounded(const octo_scene *scene, const octo_gl_drawer_entry *entry)
{
    octo_object_info info;
    return octo_object_get_info(scene, entry->object, &info) == OCTO_OK &&
           (!entry->drawer.stays_in_bounds || !info.mesh);
}

static octo_status add_unbounded(const draw_list_builder *job)
{
    octo_scene *scene = job->picker->scene;
    const octo_gl_drawer_entry *entries = job->picker->drawers.items;
    octo_status status = OCTO_OK;
    for (size_t i = 0; i < job->picker->drawers.count && status == OCTO_OK; i++) {
        if (is_unbounded(scene, &entries[i])) {
            status = add_object(job, entries[i].object, &entries[i], job->options);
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
    octo_pick_options unfiltered = *options;
    unfiltered.object_filter = NULL; /* The candidates have passed it, and it is called once for each. */
    const octo_object *candidates = picker->candidates.items;
    for (size_t i = 0; i < count && status == OCTO_OK; i++) {
        const octo_gl_drawer_entry *drawer = octo_gl_find_drawer(picker, candidates[i]);
        if (!drawer || drawer->drawer.stays_in_bounds) {
            status = add_object(&job, candidates[i], drawer, &unfiltered);
        }
    }
    status = status == OCTO_OK ? add_unbounded(&job) : status;
    if (picker->items.count > 1) {
        qsort(picker->items.items, picker->items.count, sizeof(octo_gl_draw_item), by_drawing_order);
    }
    return status;
}
