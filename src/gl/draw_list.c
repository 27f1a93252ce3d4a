/* Finds the objects that may show in a region, and how each is to be drawn. */
#include "gl/picker.h"

#include <octopick/id_buffer.h>
#include <octopick/region.h>

#include <stdlib.h>

typedef struct draw_list_builder {
    octo_gl_picker *picker;
    octo_gl_batch *batch;
    octo_gl_pick_region *region;
    const octo_pick_options *options;
} draw_list_builder;

/* In doubles, since a float determinant underflows at a scale of 1e-13. */
static bool is_mirror(const octo_affine *world)
{
    return octo_dot(octo_to_double(world->axes[0]),
                    octo_cross(octo_to_double(world->axes[1]), octo_to_double(world->axes[2]))) < 0;
}

static octo_gl_program_kind kind_of(octo_precision precision, const octo_mesh_info *mesh)
{
    if (precision != OCTO_PRECISION_TRIANGLES) {
        return OCTO_GL_BOXES;
    }
    return mesh->corner_count == 1 || mesh->corner_count == 2 ? OCTO_GL_WIDE_LINES : OCTO_GL_SURFACES;
}

static octo_status choose_geometry(octo_gl_picker *picker, const octo_object_info *object, bool has_uvs,
                                   octo_gl_draw_item *item)
{
    if (item->kind != OCTO_GL_SURFACES) {
        item->faces = OCTO_FACES_BOTH;
        item->is_mirrored = false;
    } else if (object->alpha_mask && (item->drawer || has_uvs)) {
        OCTO_TRY(octo_gl_cache_mask(&picker->cache, object->alpha_mask, &item->alpha_mask));
    }
    octo_mesh *mesh = item->kind == OCTO_GL_BOXES ? picker->cube : object->posed_mesh;
    const bool is_pose = mesh == object->posed_mesh && mesh != object->mesh;
    return item->drawer ? OCTO_OK : octo_gl_cache_mesh(&picker->cache, mesh, is_pose, &item->geometry);
}

/* The box is padded, since a surface that lies in a section plane is kept. */
static octo_overlap kept_part(const octo_gl_batch *batch, const octo_affine *world, const octo_box *bounds)
{
    octo_box box = octo_affine_box(world, bounds);
    octo_box_pad(&box, (float)(0x1p-18 * octo_max_abs(octo_box_max_abs(&box))));
    octo_overlap overlap = OCTO_INSIDE;
    for (size_t i = 0; i < batch->section_planes.count; i++) {
        const octo_half_space kept = octo_half_space_from_section(&batch->section_planes.items[i]);
        const octo_interval heights = octo_half_space_range(&kept, &box);
        if (heights.high < 0) {
            return OCTO_OUTSIDE;
        }
        overlap = heights.low <= 0 ? OCTO_INTERSECTING : overlap;
    }
    return overlap;
}

/* Adds nothing if `options` leave the object out. */
static octo_status add_object(const draw_list_builder *job, octo_object object, const octo_gl_drawer_entry *drawer,
                              const octo_pick_options *options)
{
    octo_gl_picker *picker = job->picker;
    octo_pick_rules rules;
    octo_object_info info;
    octo_mesh_info mesh = {0};
    OCTO_TRY(octo_object_get_pick_rules(picker->scene, object, options, &rules));
    if (!rules.takes_part) {
        return OCTO_OK;
    }
    OCTO_TRY(octo_object_get_info(picker->scene, object, &info));
    (void)octo_mesh_get_info(info.posed_mesh, &mesh);
    float matrix[16] = {0};
    octo_affine world = {0};
    (void)octo_object_get_drawn_matrix(picker->scene, object, &job->batch->camera, matrix);
    (void)octo_affine_from_matrix(matrix, &world);
    const octo_overlap kept = rules.is_cut && !drawer ? kept_part(job->batch, &world, &mesh.bounds) : OCTO_INSIDE;
    if (kept == OCTO_OUTSIDE) {
        return OCTO_OK;
    }
    const octo_gl_appearance appearance = octo_gl_appearance_of(job->batch, picker->scene, object);
    const octo_gl_program_kind kind = drawer ? OCTO_GL_SURFACES : kind_of(rules.precision, &mesh);
    const bool may_have_cap = options->section_caps && kept == OCTO_INTERSECTING && kind != OCTO_GL_WIDE_LINES;
    job->region->trusts_rays |= may_have_cap || (!drawer && appearance.depth_bias != 0);
    if (kind == OCTO_GL_WIDE_LINES && !job->batch->is_rectangle) {
        job->region->needs_rays = true;
        return OCTO_OK;
    }
    const bool has_no_primitives = !drawer && rules.precision == OCTO_PRECISION_TRIANGLES && mesh.corner_count == 0;
    const bool is_masked_line = kind == OCTO_GL_WIDE_LINES && info.alpha_mask && mesh.has_uvs;
    OCTO_TRY(OCTO_ARRAY_RESERVE(&picker->heap, &picker->items, picker->items.count + 1));
    octo_gl_drawn_object *drawn = OCTO_ARRAY_PUSH(&picker->heap, &job->batch->objects);
    if (!drawn) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *drawn = (octo_gl_drawn_object){
        .object = object,
        .asset_id = mesh.asset_id,
        .instance = info.instance,
        .priority = info.priority,
        .appearance = appearance,
        .outcome = drawer ? OCTO_HIT : rules.outcome,
        .precision = drawer ? OCTO_PRECISION_TRIANGLES : rules.precision,
        .order = rules.order,
        .is_cast = may_have_cap || has_no_primitives || is_masked_line,
        .half_width = kind == OCTO_GL_WIDE_LINES ? fmaxf(appearance.drawn_radius, job->batch->tolerance) : 0,
        .is_cut = rules.is_cut,
        .mesh = drawer ? NULL : octo_mesh_retain(info.posed_mesh),
        .bounds = mesh.bounds,
        .world = world,
    };
    if (drawn->is_cast) {
        job->region->needs_rays = true;
        return OCTO_OK;
    }
    octo_gl_draw_item *item = &picker->items.items[picker->items.count++];
    *item = (octo_gl_draw_item){
        .priority = info.priority,
        .drawer = drawer,
        .faces = rules.faces,
        .is_mirrored = is_mirror(&world),
        .hidden_parts = kind == OCTO_GL_BOXES ? NULL : rules.hidden_parts,
        .half_width = drawn->half_width,
        .depth_bias = appearance.depth_bias,
        .kind = kind,
        .order = rules.order,
        .id = (uint32_t)job->batch->objects.count - 1,
    };
    return choose_geometry(picker, &info, mesh.has_uvs, item);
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
    for (size_t i = 0; i < job->picker->drawers.count; i++) {
        if (is_unbounded(scene, &entries[i])) {
            OCTO_TRY(add_object(job, entries[i].object, &entries[i], job->options));
        }
    }
    return OCTO_OK;
}

/* The same view, with this many more pixels on each side. */
static octo_camera widen_camera(octo_camera camera, float pixels)
{
    const octo_rect view = camera.viewport;
    camera.viewport = (octo_rect){view.x - pixels, view.y - pixels, view.width + 2 * pixels, view.height + 2 * pixels};
    for (size_t column = 0; column < 16; column += 4) {
        camera.projection[column] *= view.width / camera.viewport.width;
        camera.projection[column + 1] *= view.height / camera.viewport.height;
    }
    return camera;
}

/* World boxes hold all that is drawn, but for the width of lines and points, even those beyond the viewport. */
static octo_status find_candidates(const draw_list_builder *job, size_t *count)
{
    const octo_gl_window *window = &job->region->window;
    octo_gl_picker *picker = job->picker;
    octo_pick_options options = *job->options;
    options.precision = OCTO_PRECISION_WORLD_BOX;
    options.section_plane_count = 0; /* kept_part() is the cautious test that culling needs. */
    const float drawn_radius = job->batch->is_rectangle ? fminf(job->batch->reach, OCTO_MAX_SCREEN_SIZE) : 0;
    const float reach = options.tolerance + drawn_radius;
    const octo_camera camera = widen_camera(job->batch->camera, drawn_radius);
    const octo_region selection = {
        .camera = &camera,
        .kind = OCTO_REGION_RECTANGLE,
        .from = {(float)window->low[0] - reach, (float)window->low[1] - reach},
        .to = {(float)window->high[0] + reach, (float)window->high[1] + reach},
        .options = &options,
    };
    for (;;) {
        const size_t capacity = picker->candidates.capacity;
        OCTO_TRY(octo_select(picker->scene, &selection, picker->candidates.items, capacity, count));
        if (*count <= capacity) {
            return OCTO_OK;
        }
        OCTO_TRY(OCTO_ARRAY_RESERVE(&picker->heap, &picker->candidates, *count));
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
        OCTO_GL_COMPARE(a->half_width, b->half_width),
        OCTO_GL_COMPARE(a->depth_bias, b->depth_bias),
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
    return order != 0 ? order : OCTO_GL_COMPARE(a->order, b->order);
}

octo_status octo_gl_build_draw_list(octo_gl_picker *picker, octo_gl_batch *batch, octo_gl_pick_region *region,
                                    const octo_pick_options *options)
{
    const draw_list_builder job = {.picker = picker, .batch = batch, .region = region, .options = options};
    size_t count = 0;
    picker->items.count = 0;
    region->trusts_rays = batch->reach > 0; /* What has a margin or a drawn size need not be among the candidates. */
    OCTO_TRY(find_candidates(&job, &count));
    octo_pick_options unfiltered = *options;
    unfiltered.object_filter = NULL; /* The candidates have passed it, and it is called once for each. */
    const octo_object *candidates = picker->candidates.items;
    for (size_t i = 0; i < count; i++) {
        const octo_gl_drawer_entry *drawer = octo_gl_find_drawer(picker, candidates[i]);
        if (!drawer || drawer->drawer.stays_in_bounds) {
            OCTO_TRY(add_object(&job, candidates[i], drawer, &unfiltered));
        }
    }
    OCTO_TRY(add_unbounded(&job));
    if (picker->items.count > 1) {
        qsort(picker->items.items, picker->items.count, sizeof(octo_gl_draw_item), by_drawing_order);
    }
    return OCTO_OK;
}
