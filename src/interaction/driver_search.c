/* Finding a pixel that shows an object: first the middle of each part, then ever finer grids over the whole. */
#include "base/result.h"
#include "geometry/checks.h"
#include "interaction/driver.h"
#include "interaction/label.h"
#include "interaction/picking.h"

#include <octopick/transform.h>

#include <stdio.h>

enum { MOST_CELLS_A_SIDE = 1024 };

typedef struct search {
    octo_driver *driver;
    const octo_stored_view *stored;
    octo_object object;
    octo_object exclude;
    octo_status status;
    octo_object found;
    octo_object cover;
    float pixel[2];
} search;

static bool is_over(const search *hunt)
{
    return hunt->found != OCTO_NONE || hunt->status != OCTO_OK;
}

static octo_status try_pixel(search *hunt, float x, float y)
{
    const octo_manager *manager = hunt->driver->manager;
    octo_input input;
    if (!octo_rect_contains(&hunt->stored->area, x, y) || octo_driver_input(hunt->driver, x, y, &input) != OCTO_OK) {
        return OCTO_OK;
    }
    octo_aim aim;
    octo_screen_query sight;
    octo_aim_in_view(manager, &input, octo_view_at(manager, &input), &aim, &sight);
    aim.is_decisive = true;
    octo_hit top;
    OCTO_TRY(octo_aim_pick(manager, &aim, hunt->exclude, &top));
    if (octo_object_is_within(manager->scene, octo_target_of(manager, &top), hunt->object)) {
        hunt->found = top.object;
        hunt->pixel[0] = x;
        hunt->pixel[1] = y;
    } else if (hunt->cover == OCTO_NONE && top.object != OCTO_NONE) {
        octo_hit behind;
        OCTO_TRY(octo_aim_pick_within(manager, &aim, hunt->object, false, &behind));
        hunt->cover = behind.object != OCTO_NONE ? top.object : OCTO_NONE;
    }
    return OCTO_OK;
}

static bool project(const octo_stored_view *stored, const float point[3], float pixel[2])
{
    if (!stored->view.display) {
        return octo_camera_world_to_screen(&stored->view.camera, point, pixel) == OCTO_OK;
    }
    if (octo_distortion_world_to_screen(&stored->distortion, point, pixel) != OCTO_OK) {
        return false;
    }
    pixel[0] += stored->area.x;
    pixel[1] += stored->area.y;
    return true;
}

static void try_middles(search *hunt)
{
    octo_scene *scene = hunt->driver->manager->scene;
    for (octo_object part = octo_object_next(scene, hunt->object, OCTO_NONE); part != OCTO_NONE && !is_over(hunt);
         part = octo_object_next(scene, hunt->object, part)) {
        octo_object_info info;
        octo_mesh_info mesh;
        float world[16];
        if (octo_object_get_info(scene, part, &info) != OCTO_OK || octo_mesh_get_info(info.mesh, &mesh) != OCTO_OK ||
            octo_object_get_world_matrix(scene, part, world) != OCTO_OK) {
            continue;
        }
        float middle[3] = {world[12], world[13], world[14]};
        for (size_t i = 0; i < 9; i++) {
            const size_t axis = i / 3;
            middle[i % 3] += world[4 * axis + i % 3] * (mesh.bounds.min[axis] + mesh.bounds.max[axis]) / 2;
        }
        float pixel[2];
        if (project(hunt->stored, middle, pixel)) {
            hunt->status = try_pixel(hunt, pixel[0], pixel[1]);
        }
    }
}

/* The part of the view that a box can show in. It is the whole view where the corners do not bound the rest. */
static octo_rect outline_of(const octo_stored_view *stored, const octo_box *box)
{
    const octo_rect area = stored->area;
    float low[2] = {INFINITY, INFINITY};
    float high[2] = {-INFINITY, -INFINITY};
    for (unsigned corner = 0; corner < 8; corner++) {
        float point[3];
        for (unsigned axis = 0; axis < 3; axis++) {
            point[axis] = (corner >> axis & 1u) != 0 ? box->max[axis] : box->min[axis];
        }
        float pixel[2];
        if (stored->view.display || !project(stored, point, pixel)) {
            return area;
        }
        for (size_t axis = 0; axis < 2; axis++) {
            low[axis] = fminf(low[axis], pixel[axis]);
            high[axis] = fmaxf(high[axis], pixel[axis]);
        }
    }
    const float x = fmaxf(low[0], area.x);
    const float y = fmaxf(low[1], area.y);
    return (octo_rect){x, y, fminf(high[0], area.x + area.width) - x, fminf(high[1], area.y + area.height) - y};
}

static unsigned cells_across(float length, unsigned level)
{
    return (unsigned)fminf(fmaxf(ceilf(length), 1), (float)level);
}

static void try_grids(search *hunt, octo_rect outline)
{
    if (!(outline.width >= 0 && outline.height >= 0)) {
        return;
    }
    const unsigned finest = cells_across(fmaxf(outline.width, outline.height), MOST_CELLS_A_SIDE);
    for (unsigned level = 1; level < 2 * finest && !is_over(hunt); level *= 2) {
        const unsigned columns = cells_across(outline.width, level);
        const unsigned rows = cells_across(outline.height, level);
        for (unsigned cell = 0; cell < columns * rows && !is_over(hunt); cell++) {
            const unsigned row = cell / columns;
            const float x = outline.x + outline.width * ((float)(cell % columns) + 0.5f) / (float)columns;
            const float y = outline.y + outline.height * ((float)row + 0.5f) / (float)rows;
            hunt->status = try_pixel(hunt, x, y);
        }
    }
}

static octo_status explain_failure(const search *hunt)
{
    octo_driver *driver = hunt->driver;
    const octo_label object = octo_label_of(driver->manager->scene, hunt->object);
    if (hunt->cover == OCTO_NONE) {
        (void)snprintf(driver->error, sizeof driver->error, "no pixel of the view can hit %.70s", object.text);
        return OCTO_ERROR_OBJECT_OFF_SCREEN;
    }
    const octo_label cover = octo_label_of(driver->manager->scene, hunt->cover);
    driver->cover = hunt->cover;
    (void)snprintf(driver->error, sizeof driver->error, "%.70s is covered by %.70s", object.text, cover.text);
    return OCTO_ERROR_OBJECT_COVERED;
}

static octo_status run(search *hunt)
{
    const octo_driver *driver = hunt->driver;
    if ((unsigned)driver->kind >= OCTO_POINTER_KIND_COUNT || (unsigned)driver->button >= OCTO_BUTTON_COUNT) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    if (!hunt->stored) {
        return OCTO_ERROR_UNKNOWN_VIEW;
    }
    if (!octo_object_exists(driver->manager->scene, hunt->object)) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    octo_box bounds;
    OCTO_TRY(octo_object_get_world_bounds(driver->manager->scene, hunt->object, &bounds));
    try_middles(hunt);
    if (bounds.min[0] <= bounds.max[0]) {
        try_grids(hunt, outline_of(hunt->stored, &bounds));
    }
    if (driver->manager->picker) {
        /* A replaced picker may see the object outside its bounds. */
        try_grids(hunt, hunt->stored->area);
    }
    return hunt->status;
}

octo_status octo_driver_search(octo_driver *driver, octo_object object, octo_object exclude, float pixel[2],
                               octo_object *found)
{
    if (!driver || !driver->manager || !pixel) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    driver->cover = OCTO_NONE;
    driver->error[0] = '\0';
    search hunt = {driver, octo_view_find(driver->manager, driver->view), object, exclude, .status = OCTO_OK};
    const octo_status status = run(&hunt);
    if (status != OCTO_OK) {
        (void)snprintf(driver->error, sizeof driver->error, "%s", octo_status_message(status));
        return status;
    }
    if (hunt.found == OCTO_NONE) {
        return explain_failure(&hunt);
    }
    pixel[0] = hunt.pixel[0];
    pixel[1] = hunt.pixel[1];
    *found = hunt.found;
    return OCTO_OK;
}
