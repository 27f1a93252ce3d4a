/* The queries of the cliff table. */
#include "cliff_stage.h"

static size_t pick(stage *on)
{
    octo_hit hit;
    must(octo_pick(on->scene, &on->ray, &on->options, &hit));
    return hit.outcome == OCTO_HIT;
}

static size_t pick_within_radius(stage *on)
{
    octo_pick_options options = on->options;
    options.radius = 20;
    octo_hit hit;
    must(octo_pick_screen(on->scene, &on->camera, on->pixel[0], on->pixel[1], &options, &hit));
    return hit.outcome == OCTO_HIT;
}

static size_t pick_display(stage *on)
{
    const octo_distortion distortion = {on->camera, .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT, .strength = 0.2f};
    octo_hit hit;
    must(octo_pick_display(on->scene, &(octo_display){&distortion, on->camera.viewport}, on->pixel[0], on->pixel[1],
                           &on->options, &hit));
    return hit.outcome == OCTO_HIT;
}

static size_t pick_strict(stage *on)
{
    octo_hit hit;
    size_t count = 0;
    must(octo_pick_strict(on->scene, &on->ray, &on->options, &hit, on->results, SMALL_LIST, &count));
    return count + (hit.outcome == OCTO_HIT);
}

static size_t pick_all(stage *on)
{
    size_t count = 0;
    must(octo_pick_all_screen(on->scene, &on->camera, on->pixel[0], on->pixel[1], &on->options, on->results, SMALL_LIST,
                              &count));
    return count;
}

static void aim_batch(const stage *on, octo_ray rays[BATCH])
{
    for (size_t i = 0; i < BATCH; i++) {
        const float x = on->pixel[0] + on->reach * (float)i / (8 * BATCH);
        must(octo_camera_ray(&on->camera, x, on->pixel[1], &rays[i]));
    }
}

static size_t pick_batch(stage *on)
{
    octo_ray rays[BATCH];
    aim_batch(on, rays);
    must(octo_pick_batch(on->scene, rays, BATCH, &(octo_batch_options){.pick = &on->options}, on->results));
    return BATCH;
}

static size_t queue_batch(stage *on)
{
    octo_ray rays[BATCH];
    aim_batch(on, rays);
    const octo_batch_desc desc = {rays, BATCH, .options = {.pick = &on->options}};
    octo_ticket tickets[2];
    must(octo_batch_queue_submit(on->queue, &desc, &tickets[0]));
    must(octo_batch_queue_submit(on->queue, &desc, &tickets[1]));
    must(octo_batch_queue_cancel(on->queue, tickets[0]));
    must(octo_batch_queue_process(on->queue, 0));
    bool is_ready = false;
    must(octo_batch_queue_poll(on->queue, tickets[1], on->results, BATCH, &is_ready));
    return is_ready ? BATCH : 0;
}

static size_t pick_all_along_ray(stage *on)
{
    size_t count = 0;
    must(octo_pick_all(on->scene, &on->ray, &on->options, on->results, SMALL_LIST, &count));
    return count;
}

static size_t raycast(stage *on)
{
    octo_hit hit;
    must(octo_raycast(on->scene, &on->ray, on->objects, CAST, &on->options, &hit));
    return hit.outcome == OCTO_HIT;
}

static size_t pick_tiles(stage *on)
{
    octo_tile_hit hits[2];
    must(octo_pick_tile(on->scene, on->map, &on->ray, &hits[0]));
    must(octo_pick_tile_at(on->scene, on->map, on->section.point, &hits[1]));
    return (size_t)hits[0].is_hit + hits[1].is_hit;
}

static size_t list_candidates(stage *on)
{
    size_t count = 0;
    must(octo_scene_query_ray(on->scene, &on->ray, on->results, SMALL_LIST, &count));
    return count;
}

static size_t snap(stage *on, octo_snap_query query, size_t capacity)
{
    query.camera = &on->camera;
    query.x = on->pixel[0];
    query.y = on->pixel[1];
    query.options = &on->options;
    size_t count = 0;
    must(octo_snap(on->scene, &query, on->results, capacity, &count));
    return count;
}

static size_t snap_vertex(stage *on)
{
    return snap(on, (octo_snap_query){.radius = 10}, 1);
}

static size_t snap_edge(stage *on)
{
    return snap(on, (octo_snap_query){.feature = OCTO_SNAP_EDGES, .radius = 10}, 1);
}

static size_t snap_visible(stage *on)
{
    return snap(on, (octo_snap_query){.radius = 10, .unoccluded_only = true}, 1);
}

static size_t snap_kinds(stage *on)
{
    return snap(on, (octo_snap_query){.radius = 10, .kinds = OCTO_SNAP_KIND_ALL}, 1);
}

static size_t snap_visible_kinds(stage *on)
{
    return snap(on, (octo_snap_query){.radius = 10, .unoccluded_only = true, .kinds = OCTO_SNAP_KIND_ALL}, 1);
}

static size_t pick_and_snap_with_caps(stage *on)
{
    on->options.section_caps = true;
    return pick(on) + snap_visible_kinds(on);
}

static size_t snap_many(stage *on)
{
    return snap(on, (octo_snap_query){0}, LARGE_LIST);
}

static size_t select_region(stage *on, octo_region region)
{
    region.camera = &on->camera;
    region.options = &on->options;
    size_t count = 0;
    must(octo_select(on->scene, &region, on->results, LARGE_LIST, &count));
    return count;
}

static size_t select_frustum(stage *on)
{
    return select_region(on, (octo_region){.kind = OCTO_REGION_FRUSTUM});
}

static size_t select_rectangle(stage *on)
{
    return select_region(on, (octo_region){.kind = OCTO_REGION_RECTANGLE,
                                           .from = {on->pixel[0], on->pixel[1]},
                                           .to = {on->pixel[0] + on->reach / 4, on->pixel[1] + on->reach / 4},
                                           .mode = OCTO_REGION_ENCLOSED});
}

static size_t select_lasso(stage *on)
{
    return select_region(on,
                         (octo_region){.kind = OCTO_REGION_LASSO, .lasso = on->lasso[0], .lasso_count = LASSO_POINTS});
}

/* The square is 16 pixels wide, wherever the camera is. */
static size_t select_visible(stage *on)
{
    return select_region(on, (octo_region){.kind = OCTO_REGION_RECTANGLE,
                                           .from = {on->pixel[0], on->pixel[1]},
                                           .to = {on->pixel[0] + 16, on->pixel[1] + 16},
                                           .visible_only = true});
}

static size_t select_vertices(stage *on, bool visible_only)
{
    const octo_region region = {&on->camera,
                                OCTO_REGION_RECTANGLE,
                                {on->pixel[0], on->pixel[1]},
                                {on->pixel[0] + on->reach / 32, on->pixel[1] + on->reach / 32},
                                .options = &on->options,
                                .visible_only = visible_only};
    size_t count = 0;
    must(octo_select_elements(on->scene, &region, OCTO_ELEMENT_VERTEX, on->results, LARGE_LIST, &count));
    return count;
}

static size_t select_all_vertices(stage *on)
{
    return select_vertices(on, false);
}

static size_t select_visible_vertices(stage *on)
{
    return select_vertices(on, true);
}

static size_t find_closest(stage *on, const float point[3])
{
    octo_hit hit;
    must(octo_closest_point(on->scene, point, &on->options, &hit));
    return hit.outcome == OCTO_HIT;
}

static size_t closest_to_eye(stage *on)
{
    return find_closest(on, on->ray.origin);
}

static size_t closest_within(stage *on)
{
    float point[3];
    random_vector(&on->source, -on->work.side / 4, on->work.side / 4, point);
    return find_closest(on, point);
}

static size_t select_in_sphere(stage *on)
{
    const octo_element_kind kind = on->work.count > 1 ? OCTO_ELEMENT_OBJECT : OCTO_ELEMENT_PRIMITIVE;
    octo_sphere_query query = {.radius = on->work.side / 10, .kind = kind, .options = &on->options};
    random_vector(&on->source, -on->work.side / 4, on->work.side / 4, query.centre);
    size_t count = 0;
    must(octo_select_in_sphere(on->scene, &query, on->results, LARGE_LIST, &count));
    return count;
}

static size_t pick_at_rest(stage *on)
{
    on->options.root = on->root;
    on->options.at_rest = true;
    return pick(on);
}

static size_t snap_visible_in_root(stage *on)
{
    on->options.root = on->root;
    return snap_visible(on);
}

static size_t snap_in_subassembly(stage *on)
{
    on->options.root = on->subassembly;
    return snap(on, (octo_snap_query){0}, 1);
}

static size_t select_in_subassembly(stage *on)
{
    on->options.root = on->subassembly;
    return select_frustum(on);
}

static size_t select_outside_root(stage *on)
{
    on->options.exclude = on->root;
    return select_frustum(on);
}

static size_t select_on_empty_layer(stage *on)
{
    on->options.layers = 4;
    return select_frustum(on);
}

static size_t read_object(stage *on)
{
    const octo_object object = any_object(on);
    octo_object_info info;
    octo_transform transform;
    octo_appearance appearance;
    octo_box bounds;
    float values[16];
    must(octo_object_get_info(on->scene, object, &info));
    must(octo_object_get_transform(on->scene, object, &transform));
    must(octo_object_get_appearance(on->scene, object, &appearance));
    must(octo_object_get_world_bounds(on->scene, object, &bounds));
    must(octo_object_get_matrix(on->scene, object, values));
    must(octo_object_get_effect_scale(on->scene, object, values));
    must(octo_object_get_world_matrix(on->scene, object, values));
    must(octo_object_get_drawn_matrix(on->scene, object, &on->camera, values));
    must(octo_object_world_to_local(on->scene, object, on->ray.origin, values));
    return (size_t)octo_object_is_visible(on->scene, object) + octo_object_is_pickable(on->scene, object) +
           octo_object_is_part_visible(on->scene, object, 0) + octo_object_is_within(on->scene, object, on->root) +
           (octo_object_next(on->scene, OCTO_NONE, object) != OCTO_NONE);
}

static size_t bound_root(stage *on)
{
    octo_box bounds;
    must(octo_object_get_world_bounds(on->scene, on->root, &bounds));
    return on->work.count;
}

static size_t get_stats(stage *on)
{
    octo_scene_stats stats;
    must(octo_scene_get_stats(on->scene, &stats));
    return 1;
}

const named_call cliff_queries[] = {
    {"pick", pick, OBJECTS | POINTS, true},
    {"radius", pick_within_radius, OBJECTS | POINTS, true},
    {"display", pick_display, CROWD, true},
    {"strict", pick_strict, CROWD, true},
    {"all", pick_all, OBJECTS | POINTS, true},
    {"all-ray", pick_all_along_ray, CROWD, true},
    {"raycast", raycast, CROWD, true},
    {"batch", pick_batch, CROWD | GROUP, true},
    {"queue", queue_batch, CROWD, true},
    {"tiles", pick_tiles, CROWD, true},
    {"candidates", list_candidates, CROWD | NESTED, false},
    {"vertex", snap_vertex, CROWD | NESTED | POINTS, true},
    {"edge", snap_edge, CROWD, true},
    {"visible", snap_visible, OBJECTS | POINTS, true},
    {"kinds", snap_kinds, CROWD | NESTED, true},
    {"visible-kinds", snap_visible_kinds, CROWD | NESTED, true},
    {"caps", pick_and_snap_with_caps, CROWD, true},
    {"snap-10000", snap_many, CROWD | CLOUD, true},
    {"frustum", select_frustum, CROWD, true},
    {"rectangle", select_rectangle, CROWD | NESTED | CLOUD, true},
    {"lasso", select_lasso, CROWD | CLOUD, true},
    {"shown", select_visible, CROWD | SCAN, true},
    {"vertices", select_all_vertices, CROWD | CLOUD, true},
    {"shown-vertices", select_visible_vertices, CROWD | SCAN, true},
    {"closest", closest_within, CROWD | NESTED | CLOUD, true},
    {"closest-eye", closest_to_eye, CROWD | CLOUD, true},
    {"sphere", select_in_sphere, CROWD | NESTED | CLOUD, true},
    {"at-rest", pick_at_rest, GROUPS, true},
    {"root-visible", snap_visible_in_root, GROUP, true},
    {"root-vertex", snap_in_subassembly, GROUP | NESTED, true},
    {"root-frustum", select_in_subassembly, GROUP | NESTED, true},
    {"exclude", select_outside_root, GROUP | NESTED, false},
    {"layers", select_on_empty_layer, CROWD | NESTED, false},
    {"read", read_object, CROWD | NESTED, false},
    {"root-bounds", bound_root, GROUP, false},
    {"stats", get_stats, CROWD | NESTED, false},
    {0},
};
