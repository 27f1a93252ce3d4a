/* What is hidden, cut away or too far off is culled by the node, and that changes no answer. */
#include "support/picks.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_POINTS = 4096, MOST_OBJECTS = 8192 };

static uint64_t work_of(const octo_query_stats *stats)
{
    return stats->nodes_visited + stats->objects_tested + stats->triangles_tested;
}

/* A unit square that faces +z, in `cells` by `cells` squares. Bumps move its vertices along z, and holes lose
 * triangles. */
static octo_mesh *new_sheet(uint32_t cells, float bumps, float hole_chance, rng *source)
{
    const size_t side = cells + 1;
    float(*positions)[3] = test_calloc(side * side, sizeof *positions);
    float(*uvs)[2] = test_calloc(side * side, sizeof *uvs);
    uint32_t *indices = test_calloc(6 * side * side, sizeof *indices);
    size_t count = 0;
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t at[2] = {i % (cells + 1), i / (cells + 1)};
        for (int axis = 0; axis < 2; axis++) {
            uvs[i][axis] = (float)at[axis] / (float)cells;
            positions[i][axis] = uvs[i][axis] - 0.5f;
        }
        positions[i][2] = bumps * random_between(source, -1, 1);
        const uint32_t halves[2][3] = {{i, i + 1, i + cells + 2}, {i, i + cells + 2, i + cells + 1}};
        for (int half = 0; half < 2 && at[0] < cells && at[1] < cells; half++) {
            memcpy(&indices[count], halves[half], sizeof halves[half]);
            count += i > 0 && random_chance(source, hole_chance) ? 0 : 3;
        }
    }
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(&(octo_mesh_desc){.positions = positions[0],
                                                 .uvs = uvs[0],
                                                 .vertex_count = side * side,
                                                 .indices = indices,
                                                 .index_count = count},
                               &mesh));
    test_free(positions);
    test_free(uvs);
    test_free(indices);
    return mesh;
}

/* Points in a box 2 wide, from z = `front` back to z = -3, dealt out among `object_count` objects. */
static void add_clouds(octo_scene *scene, octo_object parent, size_t object_count, size_t points_each, float front,
                       rng *source)
{
    float(*points)[3] = test_calloc(points_each, sizeof *points);
    const float size = object_count > 1 ? 0.02f : 1;
    for (size_t i = 0; i < points_each; i++) {
        random_vector(source, -size, size, points[i]);
        points[i][2] = object_count > 1 ? points[i][2] : random_between(source, -3, front);
    }
    octo_object_desc desc = {new_mesh(OCTO_SHAPE_POINTS, points[0], points_each), .parent = parent,
                             .is_pickable = true};
    for (size_t i = 0; i < object_count; i++) {
        if (object_count > 1) {
            random_vector(source, -1, 1, desc.position);
            desc.position[2] = random_between(source, -3, front);
        }
        (void)new_object(scene, &desc);
    }
    octo_mesh_release(desc.mesh);
    test_free(points);
}

static size_t snap(octo_scene *scene, const octo_snap_query *query, octo_snap_point *points, size_t capacity)
{
    size_t count = 0;
    assert_ok(octo_snap(scene, query, points, capacity, &count));
    return count;
}

static bool is_same_vertex(const octo_snap_point *a, const octo_snap_point *b)
{
    return a->object == b->object && a->vertex == b->vertex;
}

/* A search that holds one point has found no occluder before it, so it casts a ray. */
static bool is_visible_alone(octo_scene *scene, octo_snap_query query, const octo_snap_point *point)
{
    query.x = point->pixel[0];
    query.y = point->pixel[1];
    query.radius = 0.001f;
    query.unoccluded_only = true;
    octo_snap_point found[8];
    bool is_found = false;
    for (size_t count = snap(scene, &query, found, COUNT_OF(found)); count-- > 0;) {
        is_found |= is_same_vertex(&found[count], point);
    }
    return is_found;
}

static octo_alpha_mask *new_noise_mask(rng *source)
{
    uint8_t texels[32 * 32];
    for (size_t i = 0; i < sizeof texels; i++) {
        texels[i] = random_chance(source, 0.2f) ? 0 : 255;
    }
    octo_alpha_mask *mask = NULL;
    assert_ok(octo_alpha_mask_create(
        &(octo_pixels){.bytes = texels, .width = 32, .height = 32, .format = OCTO_PIXELS_ALPHA}, NULL, &mask));
    return mask;
}

static void add_random_wall(octo_scene *scene, rng *source)
{
    static const uint32_t cell_counts[] = {1, 1, 7, 40, 90};
    const uint32_t cells = cell_counts[random_below(source, COUNT_OF(cell_counts))];
    const float width = random_chance(source, 0.2f) ? 60 : random_between(source, 0.5f, 4);
    const float tilt = random_chance(source, 0.3f) ? 1.5f : 0.2f;
    octo_object_desc desc = {.scale = {random_chance(source, 0.5f) ? width : -width, width, width},
                             .is_pickable = true};
    desc.mesh = random_chance(source, 0.15f) ? new_cube_mesh()
                                             : new_sheet(cells, random_chance(source, 0.4f) ? 0.5f / (float)cells : 0,
                                                         random_chance(source, 0.4f) ? 0.02f : 0, source);
    random_vector(source, -0.5f, 0.5f, desc.position);
    random_vector(source, -tilt, tilt, desc.rotation);
    desc.rotation[3] = 1;
    const octo_object wall = new_object(scene, &desc);
    octo_mesh_release(desc.mesh);
    assert_ok(octo_object_set_faces(scene, wall, (octo_faces)random_below(source, OCTO_FACES_BOTH + 1)));
    assert_ok(
        octo_object_set_priority(scene, wall, random_chance(source, 0.3f) ? (int32_t)random_below(source, 3) - 1 : 0));
    assert_ok(octo_object_set_layers(scene, wall, 1u << random_below(source, 2)));
    if (random_chance(source, 0.15f)) {
        octo_alpha_mask *mask = new_noise_mask(source);
        assert_ok(octo_object_set_alpha_mask(scene, wall, mask));
        octo_alpha_mask_release(mask);
    }
}

/* Clouds of points among a few walls, and a way to look at them. */
typedef struct walled_scene {
    octo_scene *scene;
    octo_object clouds;
    octo_distortion distortion;
    octo_display display;
    octo_plane plane;
    octo_pick_options options;
} walled_scene;

static void open_walled_scene(walled_scene *world, rng *source)
{
    *world = (walled_scene){.scene = new_scene(NULL), .distortion = {.width = 800, .height = 600, .strength = 0.3f}};
    world->clouds = new_object(world->scene, NULL);
    add_clouds(world->scene, world->clouds, 1, 6000, 0.3f, source);
    add_clouds(world->scene, world->clouds, 1500, 4, 0.3f, source);
    for (octo_object at = world->clouds; at != OCTO_NONE; at = octo_object_next(world->scene, world->clouds, at)) {
        assert_ok(octo_object_set_priority(world->scene, at, random_chance(source, 0.03f) ? 1 : 0));
        assert_ok(octo_object_set_layers(world->scene, at, random_chance(source, 0.1f) ? 2 : 1));
    }
    for (size_t walls = 1 + random_below(source, 3); walls > 0; walls--) {
        add_random_wall(world->scene, source);
    }
    octo_camera *camera = &world->distortion.camera;
    camera->viewport = (octo_rect){0, 0, 800, 600};
    const float eye[3] = {random_between(source, -2, 2), random_between(source, -2, 2), 5};
    const float near_distance = random_chance(source, 0.3f) ? random_between(source, 4.5f, 5.5f) : 0.1f;
    assert_ok(octo_camera_look_at(camera, eye, VEC3(0, 0, 0), VEC3(0, 1, 0)));
    assert_ok(random_chance(source, 0.6f)
                  ? octo_camera_perspective(camera, 1.2f, near_distance, 100)
                  : octo_camera_orthographic(camera, &(octo_view_volume){-4, 4, -3, 3, near_distance, 100}));
    world->display = (octo_display){&world->distortion, camera->viewport};
    random_vector(source, -0.3f, 0.3f, world->plane.point);
    random_direction(source, world->plane.normal);
    world->options = (octo_pick_options){.section_planes = &world->plane,
                                         .section_plane_count = random_chance(source, 0.4f),
                                         .section_layers = (uint32_t)random_below(source, 3)};
}

static void visible_snaps_are_those_that_a_ray_of_their_own_reaches(uint64_t seed)
{
    static octo_snap_point all[MOST_POINTS];
    static octo_snap_point seen[MOST_POINTS];
    rng source = {seed};
    walled_scene world;
    open_walled_scene(&world, &source);
    world.options.root = world.clouds;
    for (int round = 0; round < 4; round++) {
        octo_snap_query query = {.x = random_between(&source, 330, 470),
                                 .y = random_between(&source, 230, 370),
                                 .radius = random_between(&source, 8, 30),
                                 .options = &world.options};
        query.display = round == 0 ? &world.display : NULL;
        query.camera = round == 0 ? NULL : &world.distortion.camera;
        const size_t all_count = snap(world.scene, &query, all, MOST_POINTS);
        assert_true(all_count < MOST_POINTS);
        query.unoccluded_only = true;
        const size_t capacity = round == 1 ? 3 : MOST_POINTS;
        const size_t seen_count = snap(world.scene, &query, seen, capacity);
        size_t expected = 0;
        for (size_t i = 0; i < all_count && expected < capacity; i++) {
            if (is_visible_alone(world.scene, query, &all[i])) {
                assert_true(expected < seen_count && is_same_vertex(&seen[expected++], &all[i]));
            }
        }
        assert_int_equal(seen_count, expected);
    }
    octo_scene_destroy(world.scene);
}

static bool refuse_stripes(const octo_hit *hit, void *user)
{
    (void)user;
    return hit->pixel_distance > 0 || sinf(40 * hit->point[0]) > -0.5f;
}

static void picks_of_points_among_walls_equal_brute_force(uint64_t seed)
{
    static octo_object objects[MOST_OBJECTS];
    rng source = {seed};
    walled_scene world;
    open_walled_scene(&world, &source);
    size_t count = 0;
    for (octo_object at = OCTO_NONE; (at = octo_object_next(world.scene, OCTO_NONE, at)) != OCTO_NONE;) {
        objects[count++] = at;
    }
    for (int round = 0; round < 8; round++) {
        octo_ray ray;
        assert_ok(octo_camera_ray(&world.distortion.camera, random_between(&source, 300, 500),
                                  random_between(&source, 200, 400), &ray));
        world.options.tolerance = random_between(&source, 5, 60);
        world.options.hit_filter = round == 0 ? refuse_stripes : NULL;
        world.options.max_distance = round == 1 ? 6 : 0;
        octo_hit brute;
        assert_ok(octo_raycast(world.scene, &ray, objects, count, &world.options, &brute));
        const octo_hit hit = pick_ray(world.scene, ray, &world.options);
        assert_true(hit.object == brute.object && hit.triangle == brute.triangle && hit.distance == brute.distance);
    }
    octo_scene_destroy(world.scene);
}

static bool is_cut_away(const walled_scene *world, const octo_snap_point *point)
{
    double height = 0;
    for (int axis = 0; axis < 3; axis++) {
        height += ((double)point->point[axis] - world->plane.point[axis]) * world->plane.normal[axis];
    }
    const uint32_t layers = world->options.section_layers;
    return height > 0 && (layers == 0 || (object_info(world->scene, point->object).layers & layers) != 0);
}

static void sections_and_a_distance_limit_remove_just_the_snaps_beyond_them(uint64_t seed)
{
    static octo_snap_point all[MOST_POINTS];
    static octo_snap_point kept[MOST_POINTS];
    rng source = {seed};
    walled_scene world;
    open_walled_scene(&world, &source);
    octo_snap_query query = {&world.distortion.camera, .x = 400, .y = 300, .radius = 25,
                             .options = OPTIONS(.root = world.clouds)};
    const size_t all_count = snap(world.scene, &query, all, MOST_POINTS);
    assert_true(all_count < MOST_POINTS);
    world.options.root = world.clouds;
    world.options.section_plane_count = 1;
    world.options.max_distance = all_count > 0 ? all[random_below(&source, all_count)].distance : 0;
    query.options = &world.options;
    const size_t kept_count = snap(world.scene, &query, kept, MOST_POINTS);
    size_t expected = 0;
    for (size_t i = 0; i < all_count; i++) {
        if (!is_cut_away(&world, &all[i]) && all[i].distance <= world.options.max_distance) {
            assert_true(expected < kept_count && is_same_vertex(&kept[expected++], &all[i]));
        }
    }
    assert_int_equal(kept_count, expected);
    octo_scene_destroy(world.scene);
}

static int compare_objects(const void *a, const void *b)
{
    return (*(const octo_object *)a > *(const octo_object *)b) - (*(const octo_object *)a < *(const octo_object *)b);
}

/* A region that lists its objects uses no index, so it takes no node whole and culls none. */
static void a_region_finds_the_same_through_the_indexes_as_from_a_list(uint64_t seed)
{
    static octo_object objects[MOST_OBJECTS];
    static octo_object found[2][MOST_OBJECTS];
    rng source = {seed};
    walled_scene world;
    open_walled_scene(&world, &source);
    static const float lasso[] = {250, 150, 560, 200, 330, 330, 540, 440, 280, 420};
    octo_region region = {
        &world.distortion.camera,         (octo_region_kind)(seed % 3), {340, 240}, {500, 400}, lasso, 5,
        (octo_region_mode)(seed / 3 % 2), .options = &world.options};
    size_t counts[2];
    assert_ok(octo_select(world.scene, &region, found[0], MOST_OBJECTS, &counts[0]));
    region.objects = objects;
    for (octo_object at = OCTO_NONE; (at = octo_object_next(world.scene, OCTO_NONE, at)) != OCTO_NONE;) {
        objects[region.object_count++] = at;
    }
    assert_ok(octo_select(world.scene, &region, found[1], MOST_OBJECTS, &counts[1]));
    assert_int_equal(counts[0], counts[1]);
    qsort(found[0], counts[0], sizeof(octo_object), compare_objects);
    qsort(found[1], counts[1], sizeof(octo_object), compare_objects);
    assert_memory_equal(found[0], found[1], counts[0] * sizeof(octo_object));
    octo_scene_destroy(world.scene);
}

/* 400,000 points behind the plane z = 0, in one object or in 25,000. Over 3,000 are within 10 pixels of the centre. */
static octo_scene *new_crowded_scene(bool is_one_object, octo_object *clouds)
{
    octo_scene *scene = new_scene(NULL);
    *clouds = new_object(scene, NULL);
    add_clouds(scene, *clouds, is_one_object ? 1 : 25000, is_one_object ? 400000 : 16, -1, &(rng){1});
    return scene;
}

static uint64_t work_of_snap(octo_scene *scene, octo_snap_query query, octo_pick_options options, size_t expected)
{
    octo_query_stats stats = {0};
    options.stats = &stats;
    query.options = &options;
    octo_snap_point point;
    assert_int_equal(snap(scene, &query, &point, 1), expected);
    return work_of(&stats);
}

static uint64_t work_of_pick(octo_scene *scene, octo_camera camera, octo_pick_options options, octo_object expected)
{
    octo_query_stats stats = {0};
    options.stats = &stats;
    assert_true(pick_pixel(scene, camera, 400, 300, &options).object == expected);
    return work_of(&stats);
}

/* The pointer is on the diagonal of the wall. */
static void points_behind_a_wall_are_culled_by_the_node(uint64_t seed)
{
    static const uint32_t cell_counts[] = {1, 15, 301};
    octo_object clouds = OCTO_NONE;
    octo_scene *scene = new_crowded_scene(seed % 2, &clouds);
    for (size_t i = 0; i < 4 * COUNT_OF(cell_counts); i++) {
        octo_object_desc desc = {new_sheet(cell_counts[i / 4], 0, 0, &(rng){1}), .scale = {5, 5, 5},
                                 .rotation = {0, i % 4 < 2 ? 0 : 0.2f, 0, 1}, .is_pickable = true};
        const octo_object wall = new_object(scene, &desc);
        octo_mesh_release(desc.mesh);
        const octo_camera camera = i % 2 ? stage_perspective() : stage_orthographic();
        /* The wall's own triangles around the pointer may have to be drawn, a few times over. */
        const uint64_t cells_across = 20 * cell_counts[i / 4] / (i % 2 ? 150 : 500);
        const uint64_t most = 5000 + 6 * (2 * cells_across * cells_across);
        const octo_distortion distortion = {camera, .width = 800, .height = 600, .strength = 0.2f};
        octo_snap_query query = {&camera, .x = 400, .y = 300, .radius = 10, .unoccluded_only = true};
        assert_in_range(work_of_snap(scene, query, (octo_pick_options){.root = clouds}, 0), 1, most);
        assert_in_range(work_of_pick(scene, camera, (octo_pick_options){.tolerance = 5}, wall), 1, 200);
        query.radius = 0;
        assert_in_range(work_of_snap(scene, query, (octo_pick_options){0}, 1), 1, most);
        query = (octo_snap_query){
            .display = &(octo_display){&distortion, camera.viewport}, 400, 300, .radius = 5, .unoccluded_only = true};
        assert_in_range(work_of_snap(scene, query, (octo_pick_options){.root = clouds}, 0), 1, most);
        assert_ok(octo_object_destroy(scene, wall));
    }
    octo_scene_destroy(scene);
}

static void what_is_cut_away_or_too_far_off_is_culled_by_the_node(uint64_t seed)
{
    octo_object clouds = OCTO_NONE;
    octo_scene *scene = new_crowded_scene(seed % 2, &clouds);
    assert_ok(octo_object_set_layers(scene, stage_cube(scene, "Uncut", -2, 0, 0), 2));
    const octo_plane left_half = {{0.8f, 0, 0}, {-1, 0, 0}};
    const octo_pick_options cases[] = {
        {.section_planes = &left_half, .section_plane_count = 1},
        {.section_planes = &left_half, .section_plane_count = 1, .layers = 1, .section_layers = 3},
        {.section_planes = &left_half, .section_plane_count = 1, .precision = OCTO_PRECISION_ORIENTED_BOX},
        {.section_planes = &left_half, .section_plane_count = 1, .section_layers = 1},
        {.max_distance = 10.5f},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const octo_camera camera = i % 2 ? stage_perspective() : stage_orthographic();
        octo_pick_options options = cases[i / 2];
        options.radius = 10;
        const bool clips_ray = options.section_layers != 1;
        assert_in_range(work_of_pick(scene, camera, options, OCTO_NONE), 1, clips_ray ? 50 : 200);
        assert_in_range(work_of_snap(scene, (octo_snap_query){&camera, .x = 400, .y = 300, .radius = 10}, options, 0),
                        1, 50);
        octo_query_stats stats = {0};
        options.stats = &stats;
        const octo_region region = {&camera, OCTO_REGION_RECTANGLE, {390, 290}, {410, 310}, .options = &options};
        size_t count = 0;
        assert_ok(octo_select(scene, &region, NULL, 0, &count));
        assert_true(options.max_distance > 0 || (count == 0 && work_of(&stats) <= 50));
    }
    octo_scene_destroy(scene);
}

static void a_ray_skips_the_objects_that_a_section_has_cut_away(void **state)
{
    octo_object cubes[200];
    for (size_t i = 0; i < COUNT_OF(cubes); i++) {
        cubes[i] = stage_cube(*state, NULL, 0, 0, -2 * (float)i);
    }
    const octo_plane slab[] = {{{0, 0, -199.5f}, {0, 0, 1}}, {{0, 0, -203}, {0, 0, -1}}};
    octo_query_stats stats = {0};
    const octo_pick_options options = {.section_planes = slab, .section_plane_count = 2, .stats = &stats};
    assert_hit(pick_at(*state, 0.1f, 0.2f, &options), cubes[100], 209.5);
    assert_int_equal(count_hits(*state, stage_ray(0.1f, 0.2f), &options), 4);
    assert_in_range(stats.objects_tested, 3, 4);
}

static void a_full_list_of_hits_culls_the_points_beyond_its_last(uint64_t seed)
{
    static octo_hit all[MOST_POINTS];
    octo_object clouds = OCTO_NONE;
    octo_scene *scene = new_crowded_scene(seed % 2, &clouds);
    const octo_camera camera = stage_orthographic();
    octo_query_stats stats[2] = {{0}};
    octo_hit first[4];
    size_t count = 0;
    assert_ok(octo_pick_all_screen(scene, &camera, 400, 300, OPTIONS(.stats = &stats[0]), all, MOST_POINTS, &count));
    assert_in_range(count, 400, MOST_POINTS - 1);
    assert_ok(octo_pick_all_screen(scene, &camera, 400, 300, OPTIONS(.stats = &stats[1]), first, 4, &count));
    for (size_t i = 0; i < COUNT_OF(first); i++) {
        assert_true(first[i].object == all[i].object && first[i].triangle == all[i].triangle);
    }
    assert_in_range(work_of(&stats[1]), 1, work_of(&stats[0]) / 2);
    octo_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(visible_snaps_are_those_that_a_ray_of_their_own_reaches, 150),
        seeded_test(picks_of_points_among_walls_equal_brute_force, 60),
        seeded_test(sections_and_a_distance_limit_remove_just_the_snaps_beyond_them, 40),
        seeded_test(a_region_finds_the_same_through_the_indexes_as_from_a_list, 36),
        seeded_test(points_behind_a_wall_are_culled_by_the_node, 2),
        seeded_test(what_is_cut_away_or_too_far_off_is_culled_by_the_node, 2),
        stage_test(a_ray_skips_the_objects_that_a_section_has_cut_away),
        seeded_test(a_full_list_of_hits_culls_the_points_beyond_its_last, 2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
