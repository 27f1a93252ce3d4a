/* Culling what is hidden, cut away or too far off changes no answer. */
#include "clutter.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_POINTS = 4096, MOST_OBJECTS = 8192 };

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

/* A sheet whose UVs run over several tiles of a mask. */
static octo_mesh *new_tiled_quad(rng *source)
{
    float uvs[4][3];
    for (size_t i = 0; i < COUNT_OF(uvs); i++) {
        random_vector(source, -1.5f, 1.5f, uvs[i]);
    }
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(
        &(octo_mesh_desc){.positions = (const float[]){-0.5f, -0.5f, 0, 0.5f, -0.5f, 0, 0.5f, 0.5f, 0, -0.5f, 0.5f, 0},
                          .uvs = uvs[0],
                          .uv_stride = sizeof uvs[0],
                          .vertex_count = 4,
                          .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
                          .index_count = 6},
        &mesh));
    return mesh;
}

static void choose_wall_shape(octo_object_desc *desc, rng *source)
{
    static const uint32_t cell_counts[] = {1, 1, 7, 40, 90};
    static const octo_shape colliders[] = {OCTO_SHAPE_SPHERE, OCTO_SHAPE_CAPSULE, OCTO_SHAPE_CYLINDER};
    const uint32_t cells = cell_counts[random_below(source, COUNT_OF(cell_counts))];
    const uint32_t texels = 5u << random_below(source, 6);
    const float hole_chance =
        (random_chance(source, 0.2f) ? 0.2f * (float)texels : 2) / (float)texels / (float)texels * 3;
    const size_t choice = random_below(source, 12);
    if (choice == 0) {
        desc->mesh = new_cube_mesh();
    } else if (choice < 3) {
        assert_ok(
            octo_mesh_create_collider(&(octo_collider_desc){.shape = colliders[random_below(source, 3)]}, &desc->mesh));
        desc->scale[2] *= random_chance(source, 0.5f) ? 0.3f : 1;
    } else if (choice == 3) {
        desc->mesh = new_holed_tile_map(texels, hole_chance, source);
    } else if (choice < 6) {
        desc->mesh = new_scanned_sheet(choice == 4 ? OCTO_SHAPE_POINTS : OCTO_SHAPE_LINES, 90, 0.02f, source);
    } else if (choice == 6) {
        desc->mesh = new_tiled_quad(source);
    } else {
        desc->mesh = new_sheet(cells, random_chance(source, 0.4f) ? 0.5f / (float)cells : 0,
                               random_chance(source, 0.4f) ? 0.02f : 0, source);
    }
    if (choice == 6 || random_chance(source, 0.2f)) {
        desc->alpha_mask = new_holed_mask(texels, hole_chance, (octo_wrap)random_below(source, 3), source);
    }
}

static void add_random_wall(octo_scene *scene, rng *source)
{
    const float width = random_chance(source, 0.2f) ? 60 : random_between(source, 0.5f, 4);
    const float tilt = random_chance(source, 0.3f) ? 1.5f : 0.2f;
    octo_object_desc desc = {.scale = {random_chance(source, 0.5f) ? width : -width, width, width},
                             .is_pickable = true};
    choose_wall_shape(&desc, source);
    random_vector(source, -0.5f, 0.5f, desc.position);
    random_vector(source, -tilt, tilt, desc.rotation);
    desc.rotation[3] = 1;
    const octo_object wall = new_object(scene, &desc);
    octo_mesh_release(desc.mesh);
    assert_ok(octo_object_set_faces(scene, wall, (octo_faces)random_below(source, OCTO_FACES_BOTH + 1)));
    assert_ok(
        octo_object_set_priority(scene, wall, random_chance(source, 0.3f) ? (int32_t)random_below(source, 3) - 1 : 0));
    assert_ok(octo_object_set_layers(scene, wall, 1u << random_below(source, 2)));
    octo_alpha_mask_release(desc.alpha_mask);
    const octo_shape shape = mesh_info(desc.mesh).shape;
    const bool is_scan = shape == OCTO_SHAPE_POINTS || shape == OCTO_SHAPE_LINES;
    assert_ok(octo_object_set_drawn_size(scene, wall, is_scan ? random_between(source, 2, 9) : 0));
    assert_ok(
        octo_object_set_depth_bias(scene, wall, random_chance(source, 0.15f) ? random_between(source, -1, 1) : 0));
    assert_ok(octo_object_set_pick_margin(scene, wall, random_chance(source, 0.1f) ? 4 : 0));
    assert_ok(octo_object_set_billboard(
        scene, wall, random_chance(source, 0.1f) ? &(octo_billboard){.facing = OCTO_FACING_UPRIGHT} : NULL));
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
                                         .section_layers = (uint32_t)random_below(source, 3),
                                         .section_caps = random_chance(source, 0.5f)};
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(visible_snaps_are_those_that_a_ray_of_their_own_reaches, 150),
        seeded_test(picks_of_points_among_walls_equal_brute_force, 60),
        seeded_test(sections_and_a_distance_limit_remove_just_the_snaps_beyond_them, 40),
        seeded_test(a_region_finds_the_same_through_the_indexes_as_from_a_list, 36),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
