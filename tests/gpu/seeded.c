/* Seeded scenes, cameras and options, on which every field of the GPU's hits must equal a ray's. */
#include "agreement.h"

#include "support/random.h"

#include <octopick/id_buffer.h>

#include <math.h>

enum { OBJECTS = 40, MESHES = 7, PLANES = 3 };

typedef struct world {
    rng source;
    float centre[3];
    octo_object objects[OBJECTS];
    octo_plane planes[PLANES];
} world;

static void random_place(world *made, float extent, float place[3])
{
    random_vector(&made->source, -extent, extent, place);
    for (size_t axis = 0; axis < 3; axis++) {
        place[axis] += made->centre[axis];
    }
}

static void make_meshes(rng *source, octo_mesh *meshes[MESHES])
{
    assert_ok(octo_mesh_create_box(NULL, &meshes[0]));
    assert_ok(octo_mesh_create_torus(&(octo_torus_desc){.segments = 6, .tube_segments = 3}, &meshes[1]));
    const octo_shape shapes[] = {OCTO_SHAPE_TRIANGLES, OCTO_SHAPE_TRIANGLES, OCTO_SHAPE_BOUNDS, OCTO_SHAPE_LINES,
                                 OCTO_SHAPE_POINTS};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        float values[30];
        for (size_t k = 0; k < COUNT_OF(values); k++) {
            values[k] = random_between(source, -0.4f, 0.9f);
        }
        const octo_mesh_desc desc = {.positions = values,
                                     .vertex_count = 6,
                                     .uvs = i % 2 ? values + 18 : NULL,
                                     .shape = shapes[i],
                                     .asset_id = 100 + i};
        assert_ok(octo_mesh_create(&desc, &meshes[2 + i]));
    }
}

static octo_object add_object(const rig *on, world *made, octo_mesh *mesh, octo_alpha_mask *mask)
{
    rng *source = &made->source;
    octo_object_desc desc = {.mesh = mesh};
    desc.is_pickable = random_chance(source, 0.95f);
    desc.is_static = random_chance(source, 0.5f);
    desc.is_hidden = random_chance(source, 0.1f);
    desc.is_deformed = random_chance(source, 0.1f);
    desc.layers = 1u << random_below(source, 3);
    desc.priority = random_chance(source, 0.2f) ? (int32_t)random_below(source, 3) - 1 : 0;
    desc.precision = random_chance(source, 0.3f) ? (octo_precision)random_below(source, 4) : OCTO_PRECISION_BEST;
    desc.faces = (octo_faces)random_below(source, 4);
    desc.alpha_mask = random_chance(source, 0.4f) ? mask : NULL;
    random_place(made, 3, desc.position);
    random_rotation(source, desc.rotation);
    random_vector(source, 1, 3, desc.scale);
    desc.scale[0] *= random_chance(source, 0.3f) ? -1.0f : 1.0f;
    if (desc.precision == OCTO_PRECISION_ORIENTED_BOX && random_chance(source, 0.5f)) {
        desc.scale[2] = 0;
    }
    octo_object object = OCTO_NONE;
    assert_ok(octo_object_create(on->scene, &desc, &object));
    return object;
}

/* Two groups at the origin hold the rest, so that `root` and `exclude` take about half. */
static void fill(const rig *on, world *made)
{
    octo_mesh *meshes[MESHES];
    make_meshes(&made->source, meshes);
    octo_alpha_mask *mask = right_half_mask();
    for (size_t i = 0; i < OBJECTS; i++) {
        if (i < 2) {
            assert_ok(octo_object_create(on->scene, NULL, &made->objects[i]));
        } else {
            made->objects[i] = add_object(on, made, meshes[i % MESHES], mask);
            assert_ok(octo_object_set_parent(on->scene, made->objects[i], made->objects[i % 2]));
        }
    }
    octo_alpha_mask_release(mask);
    for (size_t i = 0; i < MESHES; i++) {
        octo_mesh_release(meshes[i]);
    }
}

/* By turns in perspective, orthographic, and each of those with an oblique near plane. Some stand among the objects. */
static octo_camera random_camera(world *made, unsigned turn)
{
    rng *source = &made->source;
    octo_camera camera = {.viewport = {7, 3, 160, 120}};
    camera.clip_y_down = random_chance(source, 0.3f);
    camera.depth_range = turn & 2 ? OCTO_DEPTH_MINUS_ONE_TO_ONE : (octo_depth_range)random_below(source, 3);
    const float distance = random_between(source, 1, 8);
    float eye[3];
    random_direction(source, eye);
    for (size_t axis = 0; axis < 3; axis++) {
        eye[axis] = made->centre[axis] + distance * eye[axis];
    }
    assert_ok(octo_camera_look_at(&camera, eye, made->centre, VEC3(0, 1, 0)));
    const float widening = random_chance(source, 0.4f) && !(turn & 2) ? 1e4f : 1;
    if (turn & 1) {
        assert_ok(octo_camera_orthographic(&camera, &(octo_view_volume){-4, 4, -3, 3, 1 - widening, 10 * widening}));
    } else {
        assert_ok(octo_camera_perspective(&camera, 1.1f, 0.8f / widening, 10 * widening));
    }
    const float near_plane[4] = {0.1f, 0.3f, turn & 1 ? -0.2f : -0.05f, -0.05f};
    for (size_t column = 0; column < 4 && turn & 2; column++) {
        camera.projection[4 * column + 2] = near_plane[column] - camera.projection[4 * column + 3];
    }
    return camera;
}

static unsigned number_of(const world *made, octo_object object)
{
    unsigned number = 0;
    while (made->objects[number] != object) {
        number++;
    }
    return number;
}

static bool skips_every_third(octo_object object, void *user)
{
    return number_of(user, object) % 3 != 0;
}

static octo_pick_options random_options(world *made, octo_precision precision)
{
    rng *source = &made->source;
    octo_pick_options options = {.precision = precision, .section_planes = made->planes, .filter_user = made};
    options.faces = random_chance(source, 0.4f) ? (octo_faces)random_below(source, 4) : OCTO_FACES_DEFAULT;
    options.layers = random_chance(source, 0.25f) ? 5 : 0;
    options.max_distance = random_chance(source, 0.3f) ? random_between(source, 4, 8) : 0;
    options.include_hidden = random_chance(source, 0.3f);
    options.one_hit_per_object = random_chance(source, 0.3f);
    options.root = random_chance(source, 0.2f) ? made->objects[0] : OCTO_NONE;
    options.exclude = random_chance(source, 0.2f) ? made->objects[1] : OCTO_NONE;
    options.object_filter = random_chance(source, 0.2f) ? skips_every_third : NULL;
    options.tolerance = random_chance(source, 0.5f) ? random_between(source, 1, 12) : 0;
    options.section_plane_count = random_chance(source, 0.5f) ? 1 + random_below(source, PLANES) : 0;
    options.section_layers = random_chance(source, 0.4f) ? 3 : 0;
    for (size_t i = 0; i < PLANES; i++) {
        random_place(made, 2, made->planes[i].point);
        random_direction(source, made->planes[i].normal);
    }
    return options;
}

static void compare_on_seeds(rig *on, uint64_t first_seed, uint64_t count, const float centre[3])
{
    agreement total = {0};
    for (uint64_t seed = first_seed; seed < first_seed + count; seed++) {
        world made = {.source = {seed}, .centre = {centre[0], centre[1], centre[2]}};
        fill(on, &made);
        for (unsigned turn = 0; turn < 16; turn++) {
            on->camera = random_camera(&made, turn);
            const octo_pick_options options = random_options(&made, (octo_precision)(turn / 4));
            compare_with_rays(on, &options, 3, &total);
        }
        assert_ok(octo_object_destroy(on->scene, made.objects[0]));
        assert_ok(octo_object_destroy(on->scene, made.objects[1]));
    }
    assert_few_excused(&total);
    assert_true(total.hits * 3 > total.pixels);
    assert_true(total.lines_and_points * 50 > total.hits);
}

static void every_precision_and_option_gives_the_rays_hits(void **state)
{
    compare_on_seeds(*state, 1, 12, VEC3(0, 0, 0));
}

static void hits_far_from_the_origin_are_the_rays(void **state)
{
    compare_on_seeds(*state, 101, 4, VEC3(900, -300, 2000));
}

/* Solid boxes that a ray starts in are all at one depth, where the depth test decides. So only boxes are excused. */
static void compare_rectangles(const rig *on, const world *made, octo_rect area, const octo_pick_options *options,
                               agreement *total)
{
    octo_hit hits[OBJECTS];
    octo_ticket ticket = 0;
    assert_ok(octo_gl_picker_submit(
        on->picker, &(octo_gl_batch_desc){.camera = &on->camera, .rectangle = &area, .options = options}, &ticket));
    bool differs[OBJECTS] = {false};
    for (size_t i = collect(on, ticket, hits, OBJECTS); i > 0; i--) {
        differs[number_of(made, hits[i - 1].object)] = true;
    }
    const octo_region region = {&on->camera,        OCTO_REGION_RECTANGLE,
                                {area.x, area.y},   {area.x + area.width, area.y + area.height},
                                .options = options, .visible_only = true};
    octo_object objects[OBJECTS];
    size_t count = 0;
    assert_ok(octo_select(on->scene, &region, objects, OBJECTS, &count));
    total->hits += count;
    for (size_t i = 0; i < count; i++) {
        differs[number_of(made, objects[i])] ^= true;
    }
    for (size_t i = 0; i < OBJECTS; i++) {
        octo_pick_rules rules;
        assert_ok(octo_object_get_pick_rules(on->scene, made->objects[i], options, &rules));
        assert_false(differs[i] && rules.precision == OCTO_PRECISION_TRIANGLES);
        total->excused += differs[i];
    }
}

static void a_rectangle_shows_the_objects_of_a_visible_only_region(void **state)
{
    rig *on = *state;
    agreement total = {0};
    for (uint64_t seed = 201; seed < 207; seed++) {
        world made = {.source = {seed}};
        fill(on, &made);
        for (size_t i = 2; i < OBJECTS; i++) {
            assert_ok(octo_object_set_drawn_size(on->scene, made.objects[i], i % 2 ? 6 : 0));
            assert_ok(octo_object_set_pick_margin(on->scene, made.objects[i], i % 9 ? 0 : 8));
        }
        for (unsigned turn = 0; turn < 16; turn++) {
            on->camera = random_camera(&made, turn);
            octo_pick_options options = random_options(&made, (octo_precision)(turn / 4));
            options.section_caps = seed % 2;
            octo_rect area;
            area.x = random_between(&made.source, 50, 120);
            area.y = random_between(&made.source, 40, 90);
            area.width = random_between(&made.source, -70, 70);
            area.height = random_between(&made.source, -50, 50);
            compare_rectangles(on, &made, area, &options, &total);
        }
        assert_ok(octo_object_destroy(on->scene, made.objects[0]));
        assert_ok(octo_object_destroy(on->scene, made.objects[1]));
    }
    assert_true(total.hits > 200);
    assert_true(total.excused * 50 < total.hits);
}

static float pixels_to(const rig *on, const float pixel[2], octo_object object)
{
    octo_hit hit;
    assert_ok(octo_pick_screen(on->scene, &on->camera, pixel[0], pixel[1],
                               &(octo_pick_options){.root = object, .radius = 500}, &hit));
    return hit.pixel_distance;
}

/* The nearest pixel centre inside a round outline is less than this much farther than the outline. */
#define COARSENESS 1.5f

static void a_radius_takes_the_rays_object_to_within_a_pixel_or_so(void **state)
{
    enum { COLUMNS = 40, COUNT = COLUMNS * 30 };
    rig *on = *state;
    rng source = {7};
    on->camera = stage_perspective();
    for (int i = 0; i < 20; i++) {
        octo_mesh *ball = NULL;
        assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){.segments = 10, .rings = 6}, &ball));
        const int row = i / 5;
        const octo_object object =
            stage_object(on->scene, NULL, ball,
                         VEC3(2.5f * (float)(i % 5 - 2), 2.5f * (float)row - 4, random_between(&source, -1, 1)));
        assert_ok(octo_object_set_priority(on->scene, object, (int32_t)random_below(&source, 2)));
    }
    static float pixels[COUNT][2];
    static octo_hit hits[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const size_t row = i / COLUMNS;
        pixels[i][0] = 200.5f + 10 * (float)(i % COLUMNS);
        pixels[i][1] = 150.5f + 10 * (float)row;
    }
    const octo_pick_options options = {.radius = 30};
    octo_ticket ticket = 0;
    assert_ok(octo_gl_picker_submit(
        on->picker,
        &(octo_gl_batch_desc){.camera = &on->camera, .pixels = pixels[0], .count = COUNT, .options = &options},
        &ticket));
    collect(on, ticket, hits, COUNT);
    size_t near_misses = 0;
    for (size_t i = 0; i < COUNT; i++) {
        octo_hit ray;
        assert_ok(octo_pick_screen(on->scene, &on->camera, pixels[i][0], pixels[i][1], &options, &ray));
        if (hits[i].outcome == OCTO_HIT) {
            assert_near(hits[i].pixel_distance, pixels_to(on, pixels[i], hits[i].object), COARSENESS);
        }
        if (hits[i].object != ray.object && ray.pixel_distance < options.radius - COARSENESS) {
            assert_int_equal(hits[i].outcome, OCTO_HIT);
            assert_near(hits[i].pixel_distance, ray.pixel_distance, COARSENESS);
        }
        near_misses += hits[i].object == ray.object && ray.pixel_distance > 0;
    }
    assert_true(near_misses > COUNT / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(every_precision_and_option_gives_the_rays_hits),
        rig_test(hits_far_from_the_origin_are_the_rays),
        rig_test(a_rectangle_shows_the_objects_of_a_visible_only_region),
        rig_test(a_radius_takes_the_rays_object_to_within_a_pixel_or_so),
    };
    return cmocka_run_group_tests(tests, open_context, NULL);
}
