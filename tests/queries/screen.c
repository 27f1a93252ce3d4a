#include "screen.h"

#include "support/picks.h"

static double height_in(half_space space, dvec point)
{
    return dvec_dot(space.normal, point) + space.offset;
}

static half_space combine(half_space a, half_space b, double weight)
{
    return (half_space){dvec_step(a.normal, b.normal, weight), a.offset + b.offset * weight};
}

screen screen_of(const octo_camera *camera)
{
    screen view = {.camera = *camera};
    for (size_t row = 0; row < 4; row++) {
        for (size_t k = 0; k < 4; k++) {
            const float *v = camera->view + k;
            view.rows[row] =
                combine(view.rows[row], (half_space){{v[0], v[4], v[8]}, v[12]}, camera->projection[4 * k + row]);
        }
    }
    for (size_t i = 0; i < 4; i++) {
        view.sides[i] = combine(view.rows[3], view.rows[i / 2], i % 2 ? -1 : 1);
    }
    const bool is_reversed = camera->depth_range == OCTO_DEPTH_ONE_TO_ZERO;
    view.depth[is_reversed] = combine(view.rows[2], view.rows[3], camera->depth_range == OCTO_DEPTH_MINUS_ONE_TO_ONE);
    view.depth[!is_reversed] = combine(view.rows[3], view.rows[2], -1);
    return view;
}

dvec screen_pixel(const screen *view, dvec point)
{
    const octo_rect *viewport = &view->camera.viewport;
    const double w = height_in(view->rows[3], point);
    const double x = height_in(view->rows[0], point) / w;
    const double y = height_in(view->rows[1], point) / (view->camera.clip_y_down ? w : -w);
    return (dvec){viewport->x + (1 + x) / 2 * viewport->width, viewport->y + (1 + y) / 2 * viewport->height, 0};
}

double screen_distance(const screen *view, dvec point)
{
    if (view->camera.projection[11] == 0) {
        return height_in(view->depth[0], point) / dvec_length(view->depth[0].normal);
    }
    return dvec_length(dvec_transform(view->camera.view, point));
}

bool polygon_clip(polygon *shape, const half_space *spaces, size_t count)
{
    bool is_cut = false;
    for (size_t space = 0; space < count; space++) {
        const polygon whole = *shape;
        shape->count = 0;
        for (size_t i = 0; i < whole.count; i++) {
            const dvec from = whole.corners[i];
            const dvec to = whole.corners[(i + 1) % whole.count];
            const double a = height_in(spaces[space], from);
            const double b = height_in(spaces[space], to);
            is_cut |= a < 0;
            if (a >= 0) {
                shape->corners[shape->count++] = from;
            }
            if ((a < 0) != (b < 0)) {
                shape->corners[shape->count++] = dvec_step(from, dvec_sub(to, from), a / (a - b));
            }
        }
    }
    return is_cut;
}

void polygon_section(polygon *shape, const oracle_object *object, const octo_pick_options *options)
{
    for (size_t i = 0; object->is_sectioned && i < options->section_plane_count; i++) {
        const dvec normal = dvec_of(options->section_planes[i].normal);
        const half_space kept = {dvec_scale(normal, -1), dvec_dot(normal, dvec_of(options->section_planes[i].point))};
        polygon_clip(shape, &kept, 1);
    }
}

approach screen_approach(const screen *view, const oracle_object *object, const octo_pick_options *options, dvec from,
                         dvec to, dvec pixel)
{
    polygon segment = {{from, to}, 2};
    polygon_section(&segment, object, options);
    polygon_clip(&segment, view->depth, 2);
    approach best = {.pixels = INFINITY};
    for (size_t i = 0; i < segment.count; i++) {
        const dvec a = segment.corners[i];
        const dvec b = segment.corners[(i + 1) % segment.count];
        const double along = dvec_nearest_along(screen_pixel(view, a), screen_pixel(view, b), pixel);
        const double towards_b = along / height_in(view->rows[3], b);
        const double towards_a = (1 - along) / height_in(view->rows[3], a);
        const dvec point = dvec_step(a, dvec_sub(b, a), towards_b / (towards_a + towards_b));
        const double pixels = dvec_distance(screen_pixel(view, point), pixel);
        best = pixels < best.pixels ? (approach){pixels, point} : best;
    }
    return best;
}

void open_near_scene(uint64_t seed, size_t object_count, random_scene *world)
{
    octo_instruction_set sets[MAX_INSTRUCTION_SETS];
    const octo_instruction_set set = sets[seed % supported_instruction_sets(sets)];
    assert_ok(random_scene_create(&(random_scene_desc){seed, object_count, set, .has_lines_and_points = true}, world));
    assert_ok(octo_scene_refresh(world->scene));
    for (int i = 0; i < 30; i++) {
        assert_ok(random_scene_edit(world));
    }
    for (size_t i = 0; i < world->count; i++) {
        oracle_object object;
        if (oracle_read(world->scene, world->objects[i], OPTIONS(.include_hidden = true), &object) &&
            (dvec_length(object.box[0]) > 60 || object.rank < 2 || object.mesh.shape >= OCTO_SHAPE_SPHERE)) {
            assert_ok(octo_object_set_mesh(world->scene, object.handle, NULL));
        }
    }
}
