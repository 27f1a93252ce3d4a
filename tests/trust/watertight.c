/* Rays from inside closed meshes, aimed at their edges and vertices. OCTO_TEST_SEEDS=1-2000 casts ten million. */
#include "support/dvec.h"
#include "support/oracle.h"
#include "support/picks.h"
#include "support/random_scene.h"

#include <stdlib.h>
#include <string.h>

enum { RAYS_PER_SEED = 5000, CI_SEEDS = 90 };
enum { BOX, SPHERE, ROCK, CYLINDER, TORUS, SHAPE_COUNT };

#define FAR_AWAY 250000

/* Every shape holds the ball of this radius around its origin, with room to spare. */
#define INNER_RADIUS 0.1f

typedef struct vessel {
    octo_scene *scene;
    octo_mesh *mesh;
    float placement[16]; /* from the shape's space to the world */
    float matrix[16];    /* the object's: the placement, unless that is baked into the vertices */
    float least_scale;
} vessel;

static octo_mesh *new_closed_mesh(unsigned shape, rng *source)
{
    const uint32_t segments = 8 + (uint32_t)random_below(source, 56);
    octo_mesh *mesh = NULL;
    if (shape == BOX) {
        assert_ok(octo_mesh_create_box(NULL, &mesh));
    } else if (shape == CYLINDER) {
        assert_ok(octo_mesh_create_cylinder(&(octo_cylinder_desc){.segments = segments}, &mesh));
    } else if (shape == TORUS) {
        assert_ok(octo_mesh_create_torus(&(octo_torus_desc){1, 0.4f, segments, 12, .allocator = NULL}, &mesh));
    } else {
        assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){.segments = segments, .rings = segments / 2}, &mesh));
    }
    return mesh;
}

/* A function of the position alone, so that the two sides of a seam stay together. */
static dvec reshape(unsigned shape, dvec point)
{
    if (shape == ROCK) {
        return dvec_scale(point, 1 + 0.3 * sin(23 * point.x) * cos(17 * point.y + 29 * point.z));
    }
    return shape == TORUS ? dvec_sub(point, (dvec){1, 0, 0}) : point;
}

static octo_mesh *new_baked_mesh(unsigned shape, rng *source, const float matrix[16])
{
    octo_mesh *plain = new_closed_mesh(shape, source);
    const octo_mesh_info info = mesh_info(plain);
    float *positions = calloc(3 * info.vertex_count, sizeof *positions);
    assert_non_null(positions);
    for (size_t i = 0; i < info.vertex_count; i++) {
        dvec_store(dvec_transform(matrix, reshape(shape, dvec_of(info.positions + 3 * i))), positions + 3 * i);
    }
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(&(octo_mesh_desc){positions, info.vertex_count, .indices = info.indices,
                                                 .index_count = 3 * info.primitive_count},
                               &mesh));
    free(positions);
    octo_mesh_release(plain);
    return mesh;
}

static vessel new_vessel(uint64_t seed, rng *source)
{
    const unsigned shape = (unsigned)(seed % SHAPE_COUNT);
    const float scale = powf(10, (float)(seed % 9) - 4);
    const bool is_far = random_chance(source, 0.5f);
    octo_instruction_set sets[MAX_INSTRUCTION_SETS];
    const size_t set_count = supported_instruction_sets(sets);
    vessel made = {.scene = new_scene(&(octo_scene_desc){.instruction_set = sets[random_below(source, set_count)]})};

    octo_object_desc desc = {.scale = {scale, scale, scale}, .is_static = random_chance(source, 0.5f)};
    if (random_chance(source, 0.7f)) {
        random_rotation(source, desc.rotation);
        random_vector(source, scale, 3 * scale, desc.scale);
    }
    random_direction(source, desc.position);
    dvec_store(dvec_scale(dvec_of(desc.position), is_far ? FAR_AWAY : scale), desc.position);
    const octo_object object = new_object(made.scene, &desc);
    assert_ok(octo_object_get_world_matrix(made.scene, object, made.placement));
    made.least_scale = scale;

    /* Floats that far out are 1/64 apart, so only a large shape survives having the offset in its vertices. */
    const bool is_baked = random_chance(source, 0.5f) && (!is_far || scale >= 100);
    memcpy(made.matrix, is_baked ? TRANSLATION(0, 0, 0) : made.placement, sizeof made.matrix);
    made.mesh = new_baked_mesh(shape, source, is_baked ? made.placement : TRANSLATION(0, 0, 0));
    assert_ok(octo_object_set_matrix(made.scene, object, made.matrix));
    assert_ok(octo_object_set_mesh(made.scene, object, made.mesh));
    assert_ok(octo_object_set_pickable(made.scene, object, true));
    return made;
}

static octo_ray ray_at_a_seam(const vessel *closed, size_t triangle_count, rng *source)
{
    octo_ray ray = {0};
    const dvec centre = dvec_of(closed->placement + 12);
    const float reach = random_chance(source, 0.2f) ? 0 : INNER_RADIUS * closed->least_scale;
    random_vector(source, -reach / 2, reach / 2, ray.origin);
    dvec_store(dvec_step(centre, dvec_of(ray.origin), 1), ray.origin);
    if (dvec_distance(dvec_of(ray.origin), centre) > reach) {
        dvec_store(centre, ray.origin);
    }

    octo_primitive triangle;
    assert_ok(octo_mesh_get_primitive(closed->mesh, (uint32_t)random_below(source, triangle_count), &triangle));
    const size_t corner = random_below(source, 3);
    const dvec from = dvec_of(triangle.positions[corner]);
    const dvec side = dvec_sub(dvec_of(triangle.positions[(corner + 1) % 3]), from);
    const double along[] = {0, 0, 0.5, random_between(source, 0, 1)};
    const dvec target = dvec_transform(closed->matrix, dvec_step(from, side, along[random_below(source, 4)]));
    dvec_store(dvec_sub(target, dvec_of(ray.origin)), ray.direction);
    return ray;
}

/* The vessel's object again, in a scene of its own, with its mesh in another storage. */
static octo_scene *scene_in_storage(const vessel *closed, octo_storage storage)
{
    octo_scene *scene = new_scene(&(octo_scene_desc){.instruction_set = scene_stats(closed->scene).instruction_set});
    octo_object_desc desc = {.mesh = octo_mesh_retain(closed->mesh), .matrix = closed->matrix, .is_pickable = true};
    assert_ok(change_storage(&desc.mesh, storage, NULL));
    new_object(scene, &desc);
    octo_mesh_release(desc.mesh);
    return scene;
}

static void no_ray_slips_out_of_a_closed_mesh(uint64_t seed)
{
    rng source = {seed};
    const vessel closed = new_vessel(seed, &source);
    const size_t triangle_count = mesh_info(closed.mesh).primitive_count;
    octo_scene *others[] = {scene_in_storage(&closed, OCTO_STORAGE_COMPACT),
                            scene_in_storage(&closed, OCTO_STORAGE_BORROWED)};
    for (int i = 0; i < RAYS_PER_SEED; i++) {
        const octo_ray ray = ray_at_a_seam(&closed, triangle_count, &source);
        const octo_hit hit = pick_ray(closed.scene, ray, NULL);
        assert_int_equal(hit.outcome, OCTO_HIT);
        for (size_t other = 0; other < COUNT_OF(others); other++) {
            octo_hit same = pick_ray(others[other], ray, NULL);
            same.object = hit.object;
            assert_true(same_hit(&same, &hit));
        }
        if (!hit.is_back_face) {
            /* A ray that leaks and comes back in meets a front face first. One that grazes a fold meets both. */
            assert_near(pick_ray(closed.scene, ray, OPTIONS(.faces = OCTO_FACES_BACK)).distance, hit.distance, 0);
        }
        if (i % 8 == 0 && seed % SHAPE_COUNT != TORUS && seed % SHAPE_COUNT != ROCK) {
            assert_int_equal(count_hits(closed.scene, ray, NULL), 1);
        }
    }
    octo_mesh_release(closed.mesh);
    octo_scene_destroy(closed.scene);
    octo_scene_destroy(others[0]);
    octo_scene_destroy(others[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {seeded_test(no_ray_slips_out_of_a_closed_mesh, CI_SEEDS)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
