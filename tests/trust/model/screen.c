/* Steps that ask about a pixel or a region. What the indexes find must be what a look at each object finds. */
#include "trust/model/steps.h"

#include <math.h>
#include <string.h>

enum { MOST_RESULTS = 6, LASSO_POINTS = 7 };

void step_pick_screen(call *step)
{
    octo_pick_options storage;
    const octo_pick_options *options = draw_options(step, &storage);
    float pixel[2];
    draw_pixel(step, pixel);
    octo_hit hits[MOST_RESULTS];
    size_t count = 1;
    octo_status status = OCTO_OK;
    const unsigned kind = draw(step, 3);
    if (kind == 0) {
        const octo_distortion distortion = draw_distortion(step);
        const octo_display display = {&distortion, {10, 10, 800, 600}};
        status =
            octo_pick_display(SCENE(step), GIVEN(step, 2, &display), pixel[0], pixel[1], options, GIVEN(step, 3, hits));
    } else {
        const octo_camera camera = draw_camera(step);
        status = kind == 1 ? octo_pick_screen(SCENE(step), GIVEN(step, 2, &camera), pixel[0], pixel[1], options,
                                              GIVEN(step, 3, hits))
                           : octo_pick_all_screen(SCENE(step), GIVEN(step, 2, &camera), pixel[0], pixel[1], options,
                                                  GIVEN(step, 3, hits), MOST_RESULTS, GIVEN(step, 4, &count));
    }
    if (succeeds(step, status)) {
        for (size_t i = 0; i < count; i++) {
            require_valid_hit(step, &hits[i], options);
        }
    }
}

static void draw_outline(call *step, octo_region *region, float lasso[LASSO_POINTS][2])
{
    region->kind = (octo_region_kind)corrupt_enum(step, draw(step, 3), OCTO_REGION_LASSO + 1);
    if (region->kind == OCTO_REGION_RECTANGLE) {
        draw_pixel(step, region->from);
        draw_pixel(step, region->to);
    } else if (region->kind == OCTO_REGION_LASSO) {
        region->lasso_count = 1 + draw(step, LASSO_POINTS);
        for (size_t i = 0; i < region->lasso_count; i++) {
            draw_pixel(step, lasso[i]);
        }
        region->lasso = GIVEN(step, 6, lasso[0]);
        if (should_corrupt(step)) {
            region->lasso_count = SIZE_MAX / 2 + 2;
            note_fault(step, true, OCTO_ERROR_OUT_OF_RANGE);
        }
    }
}

/* Each element exists, and is listed once. */
static void select_elements(call *step, const octo_region *region)
{
    const octo_element_kind kind = (octo_element_kind)corrupt_enum(step, draw(step, 4), OCTO_ELEMENT_VERTEX + 1);
    octo_element_id found[MOST_RESULTS] = {0};
    size_t count = 0;
    if (!succeeds(step, octo_select_elements(SCENE(step), GIVEN(step, 2, region), kind, GIVEN(step, 3, found),
                                             MOST_RESULTS, GIVEN(step, 4, &count)))) {
        return;
    }
    for (const octo_element_id *at = found; at < found + MOST_RESULTS && (size_t)(at - found) < count; at++) {
        require_findable(step->state, at->object, region->options);
        octo_object_info info;
        octo_mesh_info mesh;
        require(octo_object_get_info(step->scene, at->object, &info) == OCTO_OK &&
                octo_mesh_get_info(info.mesh, &mesh) == OCTO_OK && at->instance == info.instance &&
                at->reserved[0] == 0);
        require(at->part == OCTO_NO_INDEX || octo_object_is_part_visible(step->scene, at->object, at->part));
        require(at->primitive == OCTO_NO_INDEX || at->primitive < mesh.primitive_count);
        require(at->vertex == OCTO_NO_INDEX || at->vertex < mesh.vertex_count);
        for (const octo_element_id *other = found; other < at; other++) {
            require(memcmp(at, other, sizeof *at) != 0);
        }
    }
}

void step_select(call *step)
{
    const random_scene *world = &step->state->world;
    octo_pick_options storage;
    const octo_camera camera = draw_camera(step);
    octo_region region = {.camera = GIVEN(step, 5, &camera), .options = draw_options(step, &storage)};
    region.mode = (octo_region_mode)corrupt_enum(step, draw(step, 2), OCTO_REGION_ENCLOSED + 1);
    float lasso[LASSO_POINTS][2];
    draw_outline(step, &region, lasso);
    /* The step leaves a few pixels of any viewport. */
    const float side = fmaxf(camera.viewport.width, camera.viewport.height);
    region.visible_only = draw(step, 4) == 0 && side > 0 && side < 1e9f;
    region.pixel_step = region.visible_only ? (uint32_t)(side / 6) : 0;
    if (draw(step, 2) == 0) {
        select_elements(step, &region);
        return;
    }
    octo_object found[MODEL_OBJECTS] = {0};
    size_t count = 0;
    if (!succeeds(step, octo_select(SCENE(step), GIVEN(step, 2, &region), GIVEN(step, 3, found), MODEL_OBJECTS,
                                    GIVEN(step, 4, &count)))) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        require_findable(step->state, found[i], region.options);
    }
    size_t expected = 0;
    region.objects = world->objects;
    region.object_count = world->count;
    require(octo_select(step->scene, &region, NULL, 0, &expected) == OCTO_OK && count == expected);
}

static float nearest_of_each_object(const call *step, octo_snap_query query)
{
    const random_scene *world = &step->state->world;
    octo_pick_options alone = {.root_only = true};
    query.options = &alone;
    float nearest = INFINITY;
    for (size_t i = 0; i < world->count; i++) {
        octo_snap_point point;
        size_t count = 0;
        alone.root = world->objects[i];
        require(octo_snap(world->scene, &query, &point, 1, &count) == OCTO_OK);
        nearest = count > 0 ? fminf(nearest, point.pixel_distance) : nearest;
    }
    return nearest;
}

static void draw_snap_target(call *step, octo_snap_query *query)
{
    const unsigned target = draw(step, 2 + OCTO_SNAP_KIND_ALL);
    query->feature = (octo_snap_feature)corrupt_enum(step, target == 1, OCTO_SNAP_EDGES + 1);
    query->kinds = corrupt_enum(step, target > 1 ? target - 1 : 0, OCTO_SNAP_KIND_ALL + 1);
    note_fault(step, query->kinds != 0 && query->feature != OCTO_SNAP_VERTICES, OCTO_ERROR_CONFLICTING_FIELDS);
    query->radius = (float)draw(step, 64);
    corrupt_length(step, &query->radius);
    query->crease_angle = (float)draw(step, 4) / 2;
    corrupt_length(step, &query->crease_angle);
    note_fault(step, isgreaterequal(query->crease_angle, 3.14159265f), OCTO_ERROR_OUT_OF_RANGE);
    query->weld_distance = draw(step, 4) == 0 ? 0.01f : 0;
    corrupt_length(step, &query->weld_distance);
}

void step_snap(call *step)
{
    octo_pick_options storage;
    octo_snap_query query = {.options = draw_options(step, &storage), .unoccluded_only = draw(step, 4) == 0};
    octo_distortion distortion;
    const octo_display display = {&distortion, {0, 0, 800, 600}};
    if (draw(step, 3) == 0) {
        distortion = draw_distortion(step);
        query.display = &display;
    } else {
        distortion.camera = draw_camera(step);
        query.camera = GIVEN(step, 5, &distortion.camera);
    }
    float pixel[2];
    draw_pixel(step, pixel);
    query.x = pixel[0];
    query.y = pixel[1];
    draw_snap_target(step, &query);
    octo_pick_options occluders;
    query.occluders = draw(step, 4) == 0 ? draw_options(step, &occluders) : NULL;
    octo_snap_point points[MOST_RESULTS] = {0};
    size_t count = 0;
    if (!succeeds(step, octo_snap(SCENE(step), GIVEN(step, 2, &query), GIVEN(step, 3, points), MOST_RESULTS,
                                  GIVEN(step, 4, &count)))) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        require_findable(step->state, points[i].object, query.options);
        require(query.kinds == 0 ? points[i].kind == OCTO_SNAP_KIND_NONE : (points[i].kind & query.kinds) != 0);
        require(i == 0 || points[i - 1].kind < points[i].kind ||
                (points[i - 1].kind == points[i].kind && points[i - 1].pixel_distance <= points[i].pixel_distance));
        require(query.radius == 0 || points[i].pixel_distance <= query.radius);
    }
    if (!query.options && !query.unoccluded_only && !query.occluders) {
        query.kinds = count > 0 ? points[0].kind : query.kinds;
        require(nearest_of_each_object(step, query) == (count > 0 ? points[0].pixel_distance : INFINITY));
    }
}
