#include "support/picks.h"

#include "support/oracle.h"

#include <inttypes.h>
#include <stdlib.h>

void check_row_status(size_t row, octo_status actual, octo_status expected, const char *file, int line)
{
    if (actual != expected) {
        print_error("in row %zu, counting from 0:\n", row);
    }
    check_status(actual, expected, file, line);
}

void check_statuses(const octo_status pairs[][2], size_t count, const char *file, int line)
{
    for (size_t row = 0; row < count; row++) {
        check_row_status(row, pairs[row][0], pairs[row][1], file, line);
    }
}

void check_hit(octo_hit hit, octo_outcome outcome, octo_object object, double distance, const char *file, int line)
{
    if (hit.outcome != outcome || hit.object != object) {
        print_error("got outcome %d on object %#" PRIx64 " at %g, expected %d on %#" PRIx64 " at %g\n", hit.outcome,
                    hit.object, hit.distance, outcome, object, distance);
        _fail(file, line);
    }
    check_near(hit.distance, distance, isfinite(distance) ? 1e-5 * distance : 0, file, line);
}

void check_no_complaint(const char *complaint, const char *file, int line)
{
    if (complaint) {
        print_error("%s\n", complaint);
        _fail(file, line);
    }
}

octo_hit pick_ray(octo_scene *scene, octo_ray ray, const octo_pick_options *options)
{
    octo_hit hit;
    assert_ok(octo_pick(scene, &ray, options, &hit));
    return hit;
}

octo_hit pick_pixel(octo_scene *scene, octo_camera camera, float x, float y, const octo_pick_options *options)
{
    octo_hit hit;
    assert_ok(octo_pick_screen(scene, &camera, x, y, options, &hit));
    return hit;
}

octo_hit pick_at(octo_scene *scene, float x, float y, const octo_pick_options *options)
{
    return pick_ray(scene, stage_ray(x, y), options);
}

size_t count_hits(octo_scene *scene, octo_ray ray, const octo_pick_options *options)
{
    octo_hit hits[32];
    size_t count = 0;
    assert_ok(octo_pick_all(scene, &ray, options, hits, COUNT_OF(hits), &count));
    return count;
}

static void print_hit(const char *source, const octo_hit *hit)
{
    print_error("%s: outcome %d, object %#" PRIx64 ", triangle %" PRIu32 ", distance %.9g\n", source, hit->outcome,
                hit->object, hit->triangle, hit->distance);
}

octo_hit verified_pick(octo_scene *scene, const octo_object *objects, size_t count, const octo_ray *ray,
                       const octo_pick_options *options)
{
    const octo_hit hit = pick_ray(scene, *ray, options);
    octo_hit linear;
    assert_ok(octo_raycast(scene, ray, objects, count, options, &linear));
    const char *complaint =
        same_hit(&hit, &linear) ? oracle_check_hit(scene, ray, options, &hit) : "the pick is not the raycast";
    if (complaint) {
        print_error("ray from (%.9g, %.9g, %.9g) along (%.9g, %.9g, %.9g), limits %.9g and %.9g\n", ray->origin[0],
                    ray->origin[1], ray->origin[2], ray->direction[0], ray->direction[1], ray->direction[2],
                    ray->min_distance, ray->max_distance);
        print_hit("pick", &hit);
        print_hit("raycast", &linear);
    }
    assert_no_complaint(complaint);
    return hit;
}

bool is_among(octo_object object, const octo_object *objects, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (objects[i] == object) {
            return true;
        }
    }
    return false;
}

octo_scene *new_scene(const octo_scene_desc *desc)
{
    octo_scene *scene = NULL;
    assert_ok(octo_scene_create(desc, &scene));
    return scene;
}

octo_object new_object(octo_scene *scene, const octo_object_desc *desc)
{
    octo_object object = OCTO_NONE;
    assert_ok(octo_object_create(scene, desc, &object));
    return object;
}

octo_mesh *new_cube_mesh(void)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_box(NULL, &mesh));
    return mesh;
}

octo_mesh *new_mesh(octo_shape shape, const float *positions, size_t vertex_count)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(&(octo_mesh_desc){.positions = positions, .vertex_count = vertex_count, .shape = shape},
                               &mesh));
    return mesh;
}

octo_object new_shape(octo_scene *scene, octo_shape shape, const float *positions, size_t vertex_count)
{
    return stage_object(scene, NULL, new_mesh(shape, positions, vertex_count), VEC3(0, 0, 0));
}

octo_object_info object_info(const octo_scene *scene, octo_object object)
{
    octo_object_info info;
    assert_ok(octo_object_get_info(scene, object, &info));
    return info;
}

octo_mesh_info mesh_info(const octo_mesh *mesh)
{
    octo_mesh_info info;
    assert_ok(octo_mesh_get_info(mesh, &info));
    return info;
}

octo_scene_stats scene_stats(const octo_scene *scene)
{
    octo_scene_stats stats;
    assert_ok(octo_scene_get_stats(scene, &stats));
    return stats;
}

size_t supported_instruction_sets(octo_instruction_set sets[MAX_INSTRUCTION_SETS])
{
    size_t count = 0;
    for (int set = OCTO_INSTRUCTIONS_PORTABLE; set <= MAX_INSTRUCTION_SETS; set++) {
        if (octo_instruction_set_supported((octo_instruction_set)set)) {
            sets[count++] = (octo_instruction_set)set;
        }
    }
    assert_true(count > 0);
    return count;
}

/* Scales a number of seeds by OCTO_TEST_PERCENT. The first three always run, as they often choose the case. */
static uint64_t share_of(uint64_t count)
{
    enum { FEWEST = 3 };
    const char *percent = getenv("OCTO_TEST_PERCENT");
    const uint64_t share = percent ? (count * strtoull(percent, NULL, 10) + 99) / 100 : count;
    return share >= FEWEST ? share : count < FEWEST ? count : FEWEST;
}

void run_seeds(void **state)
{
    seeded *test = *state;
    uint64_t first = 1;
    uint64_t last = share_of(test->count);
    char *range = getenv("OCTO_TEST_SEEDS");
    if (range) {
        first = strtoull(range, &range, 10);
        last = *range == '-' ? strtoull(range + 1, NULL, 10) : first;
    }
    assert_in_range(first, 1, last);
    for (test->running = first; test->running <= last; test->running++) {
        test->run(test->running);
    }
    test->running = 0;
}

int report_seed(void **state)
{
    const seeded *test = *state;
    if (test->running != 0) {
        print_error("failed with OCTO_TEST_SEEDS=%" PRIu64 "\n", test->running);
    }
    return 0;
}
