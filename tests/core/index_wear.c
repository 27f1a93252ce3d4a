/* No history makes an index much slower than a fresh one. Cost is counted in nodes, never in time. */
#include "support/picks.h"
#include "support/random.h"

#include <fenv.h>
#include <string.h>

enum { COUNT = 6000, RAYS = 1000, EDITS_A_FRAME = 50 };

#define HALF_SIDE 36.0f

typedef struct spot {
    float position[3];
    float size;
} spot;

/* Alters an object that starts as a unit cube somewhere in the crowd. */
typedef void (*layout)(rng *source, size_t number, spot *place);

typedef struct crowd {
    octo_scene *scene;
    rng source;
    octo_object objects[COUNT];
    spot spots[COUNT];
} crowd;

static void scale_spot(spot *place, float factor)
{
    place->size *= factor;
    for (int axis = 0; axis < 3; axis++) {
        place->position[axis] *= factor;
    }
}

static void even(rng *source, size_t number, spot *place)
{
    (void)source, (void)number, (void)place;
}

static void with_outlier(rng *source, size_t number, spot *place)
{
    (void)source;
    *place = number == 0 ? (spot){{1e8f, 1e8f, 1e8f}, 1} : *place;
}

static void with_outlier_at_the_limit(rng *source, size_t number, spot *place)
{
    (void)source;
    *place = number == 0 ? (spot){{-9e17f, 9e17f, -9e17f}, 1} : *place;
}

static void huge_first(rng *source, size_t number, spot *place)
{
    (void)source;
    *place = number == 0 ? (spot){{1e16f, 0, 0}, 1e15f} : *place;
}

static void tiny_first(rng *source, size_t number, spot *place)
{
    (void)source;
    *place = number == 0 ? (spot){{0, 0, 0}, 1e-10f} : *place;
}

static void two_clusters(rng *source, size_t number, spot *place)
{
    (void)source;
    place->position[0] += number % 2 ? 1e6f : 0;
}

static void nested_clusters(rng *source, size_t number, spot *place)
{
    (void)source;
    place->position[0] += 3 * HALF_SIDE;
    scale_spot(place, powf(1e-3f, (float)(number % 4)));
}

static void flat(rng *source, size_t number, spot *place)
{
    (void)number;
    *place = (spot){{4 * place->position[0], random_between(source, -0.5f, 0.5f), 4 * place->position[2]}, 1};
}

static void of_every_size(rng *source, size_t number, spot *place)
{
    place->size = powf(10, number % 100 ? random_between(source, -2, 0) : random_between(source, 0, 1.5f));
}

static void draw_spot(crowd *cubes, size_t number, layout alter)
{
    cubes->spots[number].size = 1;
    random_vector(&cubes->source, -HALF_SIDE, HALF_SIDE, cubes->spots[number].position);
    alter(&cubes->source, number, &cubes->spots[number]);
}

static void refresh_quietly(octo_scene *scene)
{
    assert_int_equal(feclearexcept(FE_ALL_EXCEPT), 0);
    assert_ok(octo_scene_refresh(scene));
    assert_int_equal(fetestexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW), 0);
}

static octo_scene *load(const spot *spots, octo_object *objects, bool streams)
{
    octo_scene *scene = new_scene(NULL);
    octo_object_desc desc = {.mesh = new_cube_mesh(), .is_pickable = true, .is_static = true};
    for (size_t i = 0; i < COUNT; i++) {
        memcpy(desc.position, spots[i].position, sizeof desc.position);
        desc.scale[0] = desc.scale[1] = desc.scale[2] = spots[i].size;
        objects[i] = new_object(scene, &desc);
        if (streams && i % EDITS_A_FRAME == 0) {
            refresh_quietly(scene);
        }
    }
    octo_mesh_release(desc.mesh);
    refresh_quietly(scene);
    return scene;
}

static crowd *gather(layout alter, bool streams)
{
    static crowd cubes;
    cubes.source = (rng){1};
    for (size_t i = 0; i < COUNT; i++) {
        draw_spot(&cubes, i, alter);
    }
    cubes.scene = load(cubes.spots, cubes.objects, streams);
    return &cubes;
}

static void move_to_spot(const crowd *cubes, size_t number)
{
    const spot *place = &cubes->spots[number];
    assert_ok(octo_object_set_position(cubes->scene, cubes->objects[number], place->position));
    assert_ok(octo_object_set_scale(cubes->scene, cubes->objects[number], VEC3(place->size, place->size, place->size)));
}

static void assert_nearly_fresh(const crowd *cubes)
{
    static octo_object fresh_objects[COUNT];
    octo_scene *fresh = load(cubes->spots, fresh_objects, false);
    octo_query_stats worn_work = {0};
    octo_query_stats fresh_work = {0};
    rng source = {2};
    for (int i = 0; i < RAYS; i++) {
        const spot *target = &cubes->spots[1 + random_below(&source, COUNT - 1)];
        octo_ray ray = {0};
        random_direction(&source, ray.direction);
        for (int axis = 0; axis < 3; axis++) {
            ray.origin[axis] = target->position[axis] - 30 * target->size * ray.direction[axis];
        }
        const octo_hit hit = pick_ray(cubes->scene, ray, OPTIONS(.stats = &worn_work));
        assert_int_equal(hit.outcome, OCTO_HIT);
        assert_near(hit.distance, pick_ray(fresh, ray, OPTIONS(.stats = &fresh_work)).distance, 0);
    }
    assert_in_range(worn_work.nodes_visited, 1, fresh_work.nodes_visited * 14 / 10);
    octo_scene_destroy(fresh);
}

static void streaming_and_jumping_wear_no_layout_and_rebuild_nothing(void **state)
{
    (void)state;
    const layout layouts[] = {even,         with_outlier, with_outlier_at_the_limit, huge_first,
                              tiny_first,   two_clusters, nested_clusters,           flat,
                              of_every_size};
    for (size_t i = 0; i < 2 * COUNT_OF(layouts); i++) {
        crowd *cubes = gather(layouts[i / 2], i % 2 == 0);
        assert_nearly_fresh(cubes);
        for (size_t jump = 1; jump <= 2 * (size_t)COUNT; jump++) {
            const size_t number = random_below(&cubes->source, COUNT);
            draw_spot(cubes, number, layouts[i / 2]);
            move_to_spot(cubes, number);
            if (jump % EDITS_A_FRAME == 0) {
                refresh_quietly(cubes->scene);
            }
        }
        assert_nearly_fresh(cubes);
        assert_int_equal(scene_stats(cubes->scene).static_builds, 1);
        octo_scene_destroy(cubes->scene);
    }
}

static void scene_that_grows_or_shrinks_a_millionfold_is_never_rebuilt(void **state)
{
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        crowd *cubes = gather(of_every_size, false);
        for (size_t move = 0; move < 3 * (size_t)COUNT; move++) {
            scale_spot(&cubes->spots[move % COUNT], powf(100, (float)sign));
            move_to_spot(cubes, move % COUNT);
            if ((move + 1) % EDITS_A_FRAME == 0) {
                refresh_quietly(cubes->scene);
            }
        }
        assert_nearly_fresh(cubes);
        assert_int_equal(scene_stats(cubes->scene).static_builds, 1);
        octo_scene_destroy(cubes->scene);
    }
}

static void scene_that_shrinks_by_degrees_stays_nearly_fresh(void **state)
{
    (void)state;
    crowd *cubes = gather(of_every_size, false);
    for (size_t move = 0; move < 100 * (size_t)COUNT; move++) {
        scale_spot(&cubes->spots[move % COUNT], 0.9f);
        move_to_spot(cubes, move % COUNT);
        if ((move + 1) % EDITS_A_FRAME == 0) {
            refresh_quietly(cubes->scene);
        }
    }
    assert_nearly_fresh(cubes);
    octo_scene_destroy(cubes->scene);
}

static void objects_that_all_step_each_frame_are_never_rebuilt(void **state)
{
    (void)state;
    crowd *cubes = gather(with_outlier, false);
    for (int frame = 1; frame <= 600; frame++) {
        for (size_t i = 0; i < COUNT; i++) {
            for (int axis = 0; axis < 3; axis++) {
                cubes->spots[i].position[axis] += random_between(&cubes->source, -0.5f, 0.5f);
            }
            assert_ok(octo_object_set_position(cubes->scene, cubes->objects[i], cubes->spots[i].position));
        }
        refresh_quietly(cubes->scene);
        if (frame % 200 == 0) {
            assert_nearly_fresh(cubes);
        }
    }
    assert_int_equal(scene_stats(cubes->scene).static_builds, 1);
    octo_scene_destroy(cubes->scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streaming_and_jumping_wear_no_layout_and_rebuild_nothing),
        cmocka_unit_test(scene_that_grows_or_shrinks_a_millionfold_is_never_rebuilt),
        cmocka_unit_test(scene_that_shrinks_by_degrees_stays_nearly_fresh),
        cmocka_unit_test(objects_that_all_step_each_frame_are_never_rebuilt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
