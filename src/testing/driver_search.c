/* Finding a pixel that shows an object: first the centre of each mesh in it, then ever finer grids over its bounds. */
#include "base/result.h"
#include "base/scalar_cglm.h"
#include "geometry/checks.h"
#include "interaction/picking.h"
#include "scene/extras.h"
#include "testing/driver.h"
#include "testing/label.h"

#include <octopick/appearance.h>
#include <octopick/transform.h>

#include <stdio.h>

enum { MAX_CELLS_PER_SIDE = 1024 };

typedef struct pixel_search {
    octo_driver *driver;
    const octo_stored_view *stored;
    octo_object object;
    octo_object exclude;
    bool must_be_exact; /* a pixel in the object's margin will not do */
    octo_status status;
    octo_object found;
    octo_object cover;
    float pixel[2];
    bool has_billboard;
} pixel_search;

static bool is_done(const pixel_search *search)
{
    return search->found != OCTO_NONE || search->status != OCTO_OK;
}

static octo_status try_pixel(pixel_search *search, float x, float y)
{
    const octo_manager *manager = search->driver->manager;
    octo_input input;
    if (!octo_rect_contains(&search->stored->area, x, y) ||
        octo_driver_input(search->driver, x, y, &input) != OCTO_OK) {
        return OCTO_OK;
    }
    octo_pointer_pick pick;
    octo_screen_query query;
    octo_pointer_pick_init(manager, &input, octo_view_at(manager, &input), &pick, &query);
    pick.is_decisive = true;
    octo_hit top;
    OCTO_TRY(octo_pick_at_pointer(manager, &pick, search->exclude, &top));
    if (octo_object_is_within(manager->scene, octo_target_of(manager, &top), search->object)) {
        search->found = search->must_be_exact && top.pixel_distance > 0 ? OCTO_NONE : top.object;
        search->pixel[0] = x;
        search->pixel[1] = y;
    } else if (search->cover == OCTO_NONE && top.object != OCTO_NONE) {
        octo_hit behind;
        OCTO_TRY(octo_pick_subtree_at_pointer(manager, &pick, search->object, false, &behind));
        search->cover = behind.object != OCTO_NONE ? top.object : OCTO_NONE;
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

static void try_centres(pixel_search *search)
{
    octo_scene *scene = search->driver->manager->scene;
    for (octo_object part = octo_object_next(scene, search->object, OCTO_NONE); part != OCTO_NONE && !is_done(search);
         part = octo_object_next(scene, search->object, part)) {
        octo_object_info info;
        octo_mesh_info mesh;
        union {
            float values[16];
            mat4 matrix;
        } world;
        if (octo_object_get_info(scene, part, &info) != OCTO_OK ||
            octo_mesh_get_info(info.posed_mesh, &mesh) != OCTO_OK ||
            octo_object_get_drawn_matrix(scene, part, &search->stored->view.camera, world.values) != OCTO_OK) {
            continue;
        }
        search->has_billboard |= octo_is_billboard(octo_living_data(scene, part));
        vec3 centre;
        glm_vec3_center(mesh.bounds.min, mesh.bounds.max, centre);
        glm_mat4_mulv3(world.matrix, centre, 1, centre);
        float pixel[2];
        if (project(search->stored, centre, pixel)) {
            search->status = try_pixel(search, pixel[0], pixel[1]);
        }
    }
}

/* The part of the view that a box can cover: all of it, if it is distorted or a corner cannot be projected. */
static octo_rect screen_bounds_of(const octo_stored_view *stored, const octo_box *box)
{
    const octo_rect area = stored->area;
    float low[2] = {INFINITY, INFINITY};
    float high[2] = {-INFINITY, -INFINITY};
    for (unsigned corner = 0; corner < 8; corner++) {
        float point[3];
        octo_to_float(octo_box_corner(box, corner), point);
        float pixel[2];
        if (stored->view.display || !project(stored, point, pixel)) {
            return area;
        }
        glm_vec2_minv(low, pixel, low);
        glm_vec2_maxv(high, pixel, high);
    }
    const float x = fmaxf(low[0], area.x);
    const float y = fmaxf(low[1], area.y);
    return (octo_rect){x, y, fminf(high[0], area.x + area.width) - x, fminf(high[1], area.y + area.height) - y};
}

static unsigned cells_across(float length, unsigned level)
{
    return (unsigned)fminf(fmaxf(ceilf(length), 1), (float)level);
}

static void try_grids(pixel_search *search, octo_rect area)
{
    if (!(area.width >= 0 && area.height >= 0)) {
        return;
    }
    const unsigned finest = cells_across(fmaxf(area.width, area.height), MAX_CELLS_PER_SIDE);
    for (unsigned level = 1; level < 2 * finest && !is_done(search); level *= 2) {
        const unsigned columns = cells_across(area.width, level);
        const unsigned rows = cells_across(area.height, level);
        for (unsigned cell = 0; cell < columns * rows && !is_done(search); cell++) {
            const unsigned row = cell / columns;
            const float x = area.x + area.width * ((float)(cell % columns) + 0.5f) / (float)columns;
            const float y = area.y + area.height * ((float)row + 0.5f) / (float)rows;
            search->status = try_pixel(search, x, y);
        }
    }
}

static octo_status explain_failure(const pixel_search *search)
{
    octo_driver *driver = search->driver;
    const octo_label object = octo_label_of(driver->manager->scene, search->object);
    if (search->cover == OCTO_NONE) {
        (void)snprintf(driver->error, sizeof driver->error, "no pixel of the view can hit %.70s", object.text);
        return OCTO_ERROR_OBJECT_OFF_SCREEN;
    }
    const octo_label cover = octo_label_of(driver->manager->scene, search->cover);
    driver->cover = search->cover;
    (void)snprintf(driver->error, sizeof driver->error, "%.70s is covered by %.70s", object.text, cover.text);
    return OCTO_ERROR_OBJECT_COVERED;
}

static octo_status run(pixel_search *search)
{
    const octo_driver *driver = search->driver;
    if ((unsigned)driver->kind >= OCTO_POINTER_KIND_COUNT || (unsigned)driver->button >= OCTO_BUTTON_COUNT) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    if (!search->stored) {
        return OCTO_ERROR_UNKNOWN_VIEW;
    }
    if (!octo_object_exists(driver->manager->scene, search->object)) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    octo_box bounds;
    OCTO_TRY(octo_object_get_world_bounds(driver->manager->scene, search->object, &bounds));
    try_centres(search);
    if (bounds.min[0] <= bounds.max[0]) {
        try_grids(search, screen_bounds_of(search->stored, &bounds));
    }
    search->must_be_exact = bounds.min[0] > bounds.max[0] && octo_has_picking_behaviors(driver->manager);
    if (driver->manager->picker || search->has_billboard || search->must_be_exact) {
        /* A replaced picker may see the object outside its bounds, a billboard leaves them, and a handle has none. */
        try_grids(search, search->stored->area);
    }
    return search->status;
}

octo_status octo_driver_search(octo_driver *driver, octo_object object, octo_object exclude, float pixel[2],
                               octo_object *found)
{
    if (!driver || !driver->manager || !pixel) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    driver->cover = OCTO_NONE;
    driver->error[0] = '\0';
    pixel_search search = {driver, octo_view_find(driver->manager, driver->view), object, exclude, .status = OCTO_OK};
    const octo_status status = run(&search);
    if (status != OCTO_OK) {
        (void)snprintf(driver->error, sizeof driver->error, "%s", octo_status_message(status));
        return status;
    }
    if (search.found == OCTO_NONE) {
        return explain_failure(&search);
    }
    pixel[0] = search.pixel[0];
    pixel[1] = search.pixel[1];
    *found = search.found;
    return OCTO_OK;
}
