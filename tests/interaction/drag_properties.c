/* Seeded gestures on a selection under random parents: one pointer, two fingers, and a ray that turns. */
#include "rig.h"

#include "support/random.h"

#include <cglm/struct.h>

#include <fenv.h>
#include <inttypes.h>

enum { SEEDS = 400, MEMBERS = 3, WAYPOINTS = 5 };

typedef enum device { ONE_POINTER, TWO_FINGERS, TURNING_RAY } device;

/* Where the pointers are. */
typedef struct pose {
    float pixels[2][2];
    versor orientation;
} pose;

typedef struct trial {
    rig *r;
    rng random;
    uint64_t seed;
    device device;
    octo_camera camera;
    vec3s normal; /* of the drag's plane */
    octo_object members[MEMBERS];
    octo_driver pointers[2];
    pose first;
    vec3s grabbed; /* in world space */
} trial;

static void require(const trial *t, bool condition, const char *rule)
{
    if (!condition) {
        fail_msg("seed %" PRIu64 ": %s", t->seed, rule);
    }
}

static void select_all(const octo_drag *drag, void *user)
{
    const trial *t = user;
    assert_ok(octo_drag_set_selection(drag, t->members, MEMBERS));
}

static octo_transform random_transform(rng *random)
{
    octo_transform transform = {.rotation = {[3] = 0.3f}};
    random_vector(random, -0.5f, 0.5f, transform.position);
    random_vector(random, -1, 1, transform.rotation);
    random_vector(random, 0.6f, 1.6f, transform.scale);
    if (random_chance(random, 0.5f)) {
        transform.scale[1] = transform.scale[2] = transform.scale[0];
    }
    transform.scale[0] *= random_chance(random, 0.3f) ? -1 : 1;
    return transform;
}

static mat4s world_of(const trial *t, size_t member)
{
    float values[16];
    assert_ok(octo_object_get_world_matrix(t->r->scene, t->members[member], values));
    mat4s world;
    for (size_t i = 0; i < 16; i++) {
        world.raw[i / 4][i % 4] = values[i];
    }
    return world;
}

static void build_scene(trial *t)
{
    octo_scene *scene = t->r->scene;
    for (size_t i = 0; i < MEMBERS; i++) {
        t->members[i] = stage_cube(scene, "Member", 0, 0, 0);
        assert_ok(octo_object_set_pickable(scene, t->members[i], false));
        for (octo_object level = t->members[i]; level != OCTO_NONE;
             level = random_chance(&t->random, 0.5f) ? rig_group(t->r, "Parent", level, OCTO_NONE) : OCTO_NONE) {
            const octo_transform transform = random_transform(&t->random);
            assert_ok(octo_object_set_transform(scene, level, &transform));
        }
    }
    if (random_chance(&t->random, 0.3f)) {
        assert_ok(octo_object_set_parent(scene, t->members[2], t->members[random_below(&t->random, 2)]));
    }
    t->camera = random_chance(&t->random, 0.5f) ? stage_orthographic() : stage_perspective();
    assert_ok(
        octo_camera_look_at(&t->camera, VEC3(random_between(&t->random, -3, 3), 2, 9), VEC3(0, 0, 0), VEC3(0, 1, 0)));
    assert_ok(octo_manager_set_camera(t->r->manager, &t->camera));
}

/* Makes the scene, and puts the pointers down. */
static void begin(trial *t, rig *r, uint64_t seed)
{
    *t = (trial){r, {seed}, seed, .device = (device)(seed % 3)};
    rig_replace_manager(r, &(octo_manager_desc){.edition = (uint32_t)(seed % 2 + 1)});
    assert_ok(octo_manager_watch(r->manager, poison_stack, NULL));
    assert_ok(octo_object_set_visible(r->scene, r->a, false));
    assert_ok(octo_object_set_visible(r->scene, r->b, false));
    build_scene(t);
    octo_draggable_desc desc = {.direction = {0.2f, 0.3f, 1},
                                .threshold = OCTO_NO_THRESHOLD,
                                .turns = true,
                                .scales = true,
                                .on_start = select_all,
                                .user = t};
    desc.mode = random_chance(&t->random, 0.5f) ? OCTO_DRAG_PLANE : OCTO_DRAG_CAMERA_PLANE;
    t->normal = (vec3s){{0.2f, 0.3f, 1}};
    if (desc.mode == OCTO_DRAG_CAMERA_PLANE) {
        assert_ok(octo_camera_forward(&t->camera, t->normal.raw));
    }
    assert_ok(octo_draggable_attach(r->manager, t->members[0], &desc));
    static const octo_pointer_kind kinds[] = {OCTO_POINTER_MOUSE, OCTO_POINTER_TOUCH, OCTO_POINTER_RAY};
    t->pointers[0] = (octo_driver){r->manager, kinds[t->device], .orientation = {0, 0, 0, 1}};
    t->pointers[1] = (octo_driver){r->manager, OCTO_POINTER_TOUCH, .pointer = 1};
    float *pixel = t->first.pixels[0];
    assert_ok(octo_driver_find(&t->pointers[0], t->members[0], pixel));
    t->first = (pose){{{pixel[0], pixel[1]}, {pixel[0] + 90, pixel[1] - 50}}, {0, 0, 0, 1}};
    assert_ok(octo_driver_down(&t->pointers[0], pixel[0], pixel[1]));
    octo_pointer_info info;
    assert_ok(octo_manager_get_pointer(r->manager, kinds[t->device], 0, &info));
    glm_vec3_copy(info.hit.point, t->grabbed.raw);
    if (t->device == TWO_FINGERS) {
        assert_ok(octo_driver_down(&t->pointers[1], t->first.pixels[1][0], t->first.pixels[1][1]));
    }
}

static pose random_pose(trial *t)
{
    const float x = random_between(&t->random, 250, 550);
    const float y = random_between(&t->random, 200, 400);
    const float angle = random_between(&t->random, -4, 4);
    const float span = random_between(&t->random, 40, 180);
    pose next = {{{x, y}, {x + span * cosf(angle), y + span * sinf(angle)}}, {[3] = 0.5f}};
    random_vector(&t->random, -1, 1, next.orientation);
    return next;
}

static void move_to(trial *t, pose next)
{
    for (size_t i = 0; i < 4; i++) {
        t->pointers[0].orientation[i] = next.orientation[i];
    }
    (void)feclearexcept(FE_ALL_EXCEPT);
    for (size_t i = 0; i < (t->device == TWO_FINGERS ? 2u : 1u); i++) {
        assert_ok(octo_driver_move(&t->pointers[i], next.pixels[i][0], next.pixels[i][1]));
    }
    require(t, !fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW), "valid input raises no exception");
}

static void finish(trial *t)
{
    assert_ok(octo_manager_cancel_all(t->r->manager));
    for (size_t i = 0; i < MEMBERS; i++) {
        (void)octo_object_destroy(t->r->scene, t->members[i]);
    }
}

static bool is_near(mat4s a, mat4s b)
{
    float error = 0;
    for (size_t i = 0; i < 16; i++) {
        error += fabsf(a.raw[i / 4][i % 4] - b.raw[i / 4][i % 4]);
    }
    return error < 2e-3f;
}

static bool is_drawn_at(const trial *t, vec3s point, const float pixel[2])
{
    float drawn[2];
    assert_ok(octo_camera_world_to_screen(&t->camera, point.raw, drawn));
    return hypotf(drawn[0] - pixel[0], drawn[1] - pixel[1]) < 0.02f;
}

/* What the second finger holds: the point under it, in the plane of the first. */
static vec3s second_point(const trial *t)
{
    octo_ray ray;
    assert_ok(octo_camera_ray(&t->camera, t->first.pixels[1][0], t->first.pixels[1][1], &ray));
    vec3s point;
    glm_vec3_copy(ray.origin, point.raw);
    const float distance = glms_vec3_dot(glms_vec3_sub(t->grabbed, point), t->normal) /
                           glm_vec3_dot(ray.direction, (vec3){t->normal.x, t->normal.y, t->normal.z});
    glm_vec3_muladds(ray.direction, distance, point.raw);
    return point;
}

static void grabbed_points_stay_under_their_pointers_and_the_selection_is_one_body(void **state)
{
    static trial t;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        begin(&t, *state, seed);
        const mat4s before[] = {world_of(&t, 0), world_of(&t, 1), world_of(&t, 2)};
        for (int step = 0; step < WAYPOINTS; step++) {
            pose next = random_pose(&t);
            move_to(&t, next);
            const mat4s motion = glms_mat4_mul(world_of(&t, 0), glms_mat4_inv(before[0]));
            require(&t, is_drawn_at(&t, glms_mat4_mulv3(motion, t.grabbed, 1), next.pixels[0]),
                    "the first point stays");
            require(&t,
                    t.device != TWO_FINGERS ||
                        is_drawn_at(&t, glms_mat4_mulv3(motion, second_point(&t), 1), next.pixels[1]),
                    "the second point stays");
            for (size_t i = 1; i < MEMBERS; i++) {
                require(&t, is_near(world_of(&t, i), glms_mat4_mul(motion, before[i])), "all make one motion");
            }
            mat4s turn;
            glm_quat_normalize(next.orientation);
            glm_quat_mat4(next.orientation, turn.raw);
            turn.col[3] = motion.col[3];
            require(&t, t.device != TURNING_RAY || is_near(motion, turn), "a ray gives its full rotation");
        }
        finish(&t);
    }
}

static void a_gesture_and_its_reverse_restore_the_transforms_and_a_cancel_does_so_exactly(void **state)
{
    static trial t;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        begin(&t, *state, seed);
        const mat4s before[] = {world_of(&t, 0), world_of(&t, 1), world_of(&t, 2)};
        pose path[WAYPOINTS] = {t.first};
        for (size_t step = 1; step < WAYPOINTS; step++) {
            path[step] = random_pose(&t);
            move_to(&t, path[step]);
        }
        for (size_t step = WAYPOINTS; step-- > 0;) {
            move_to(&t, path[step]);
        }
        for (size_t i = 0; i < MEMBERS; i++) {
            require(&t, is_near(world_of(&t, i), before[i]), "the reverse restores");
        }
        move_to(&t, path[1]);
        assert_ok(octo_manager_cancel_drag(t.r->manager, OCTO_NONE));
        for (size_t i = 0; i < MEMBERS; i++) {
            const mat4s after = world_of(&t, i);
            for (size_t column = 0; column < 4; column++) {
                require(&t, glms_vec4_eqv(after.col[column], before[i].col[column]), "a cancel restores exactly");
            }
        }
        finish(&t);
    }
}

static void meddle(trial *t)
{
    rng *random = &t->random;
    const octo_object member = t->members[random_below(random, MEMBERS)];
    const size_t choice = random_below(random, 10);
    if (choice == 0) {
        (void)octo_object_destroy(t->r->scene, member);
    } else if (choice < 4) {
        (void)octo_object_set_parent(t->r->scene, member,
                                     choice == 1 ? OCTO_NONE : t->members[random_below(random, MEMBERS)]);
    } else if (choice == 4) {
        (void)octo_draggable_set_mode(t->r->manager, t->members[0], (octo_drag_mode)random_below(random, 4), NULL);
    }
}

static void no_gesture_gives_a_nan_or_a_zero_scale_whatever_happens_to_its_objects(void **state)
{
    static trial t;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        begin(&t, *state, seed);
        for (int step = 0; step < 4 * WAYPOINTS; step++) {
            pose next = random_pose(&t);
            if (random_chance(&t.random, 0.5f)) {
                static const float gaps[] = {0, 1e-4f, -3, 4, -4.01f, 1e7f};
                next.pixels[1][0] = next.pixels[0][0] + gaps[random_below(&t.random, COUNT_OF(gaps))];
                next.pixels[1][1] = next.pixels[0][1];
            }
            move_to(&t, next);
            meddle(&t);
            for (size_t i = 0; i < MEMBERS; i++) {
                octo_transform now;
                if (octo_object_get_transform(t.r->scene, t.members[i], &now) == OCTO_OK) {
                    require(&t, isnormal(now.scale[0] * now.scale[1] * now.scale[2]), "no scale is zero");
                    require(&t, isfinite(glm_vec3_norm(now.position) + now.rotation[3]), "all is finite");
                }
            }
        }
        finish(&t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(grabbed_points_stay_under_their_pointers_and_the_selection_is_one_body),
        rig_test(a_gesture_and_its_reverse_restore_the_transforms_and_a_cancel_does_so_exactly),
        rig_test(no_gesture_gives_a_nan_or_a_zero_scale_whatever_happens_to_its_objects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
