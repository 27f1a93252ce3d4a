/* Seeded gestures on random hierarchies, with random cameras and pointers. */
#include "rig.h"

#include "support/random.h"

#include <cglm/struct.h>

#include <fenv.h>
#include <string.h>

enum { OBJECTS = 8, TARGETS = 4, HANDLES = OCTO_HANDLE_SCALE_UNIFORM + 1, SEEDS = 1500 };

typedef struct pose {
    octo_transform parts;
    float matrix[16], world[16];
} pose;

typedef struct world {
    rng source;
    octo_scene *scene;
    octo_driver driver;
    octo_camera camera;
    float size; /* of everything, in world units */
    bool is_perspective, is_local;
    octo_object objects[OBJECTS]; /* the last few are the targets */
    octo_object gizmo;
    pose start[OBJECTS];
    octo_transform_change changes[TARGETS];
    octo_gizmo_gesture ended;
    int ends;
} world;

static vec3s vector_of(const float values[3])
{
    return (vec3s){{values[0], values[1], values[2]}};
}

static pose pose_of(const world *w, size_t index)
{
    pose found;
    assert_ok(octo_object_get_transform(w->scene, w->objects[index], &found.parts));
    assert_ok(octo_object_get_matrix(w->scene, w->objects[index], found.matrix));
    assert_ok(octo_object_get_world_matrix(w->scene, w->objects[index], found.world));
    return found;
}

static void note_end(const octo_gizmo_gesture *gesture, void *user)
{
    world *w = user;
    w->ends++;
    w->ended = *gesture;
    for (size_t i = 0; i < gesture->change_count; i++) {
        w->changes[i] = gesture->changes[i];
    }
}

/* Scales are often stretched and mirrored, and some objects are sheared. */
static void add_object(world *w, size_t index)
{
    rng *source = &w->source;
    octo_object_desc desc = {
        .parent = index > 0 && random_chance(source, 0.7f) ? w->objects[random_below(source, index)] : OCTO_NONE};
    random_vector(source, -w->size, w->size, desc.position);
    random_rotation(source, desc.rotation);
    const bool is_stretched = random_chance(source, 0.5f);
    for (size_t axis = 0; axis < 3; axis++) {
        desc.scale[axis] =
            (is_stretched ? random_between(source, 0.6f, 1.6f) : 1) * (random_chance(source, 0.2f) ? -1.0f : 1.0f);
    }
    assert_ok(octo_object_create(w->scene, &desc, &w->objects[index]));
    if (random_chance(source, 0.15f)) {
        pose sheared = pose_of(w, index);
        glm_vec3_muladds(&sheared.matrix[0], 0.4f, &sheared.matrix[4]);
        assert_ok(octo_object_set_matrix(w->scene, w->objects[index], sheared.matrix));
    }
    w->start[index] = pose_of(w, index);
}

static vec3s pivot_of(const world *w)
{
    vec3s sum = {{0}};
    for (size_t i = OBJECTS - TARGETS; i < OBJECTS; i++) {
        const pose target = pose_of(w, i);
        sum = glms_vec3_add(sum, vector_of(&target.world[12]));
    }
    return glms_vec3_divs(sum, TARGETS);
}

static void aim_camera(world *w)
{
    rng *source = &w->source;
    w->is_perspective = random_chance(source, 0.6f);
    w->camera = (octo_camera){.viewport = {20, 10, 800, 600},
                              .depth_range = (octo_depth_range)random_below(source, 3),
                              .clip_y_down = random_chance(source, 0.5f)};
    vec3s away;
    vec3s aside;
    vec3s up;
    random_direction(source, away.raw);
    random_direction(source, up.raw);
    random_vector(source, -w->size, w->size, aside.raw);
    const vec3s target = glms_vec3_add(pivot_of(w), aside);
    const float s = w->size;
    assert_ok(octo_camera_look_at(&w->camera, glms_vec3_muladds(away, 12 * s, target).raw, target.raw, up.raw));
    assert_ok(w->is_perspective ? octo_camera_perspective(&w->camera, 1, s, 100 * s)
                                : octo_camera_orthographic(
                                      &w->camera, &(octo_view_volume){-8 * s, 8 * s, -6 * s, 6 * s, s, 100 * s}));
    assert_ok(octo_manager_set_camera(w->driver.manager, &w->camera));
}

static void open_world(world *w, uint64_t seed, uint32_t handles)
{
    static const float sizes[] = {1, 1, 1e-9f, 1e9f, 300};
    static const octo_pointer_kind kinds[] = {OCTO_POINTER_MOUSE, OCTO_POINTER_TOUCH, OCTO_POINTER_RAY};
    *w = (world){.source = {seed}};
    w->size = sizes[random_below(&w->source, COUNT_OF(sizes))];
    w->driver.kind = kinds[random_below(&w->source, COUNT_OF(kinds))];
    w->is_local = random_chance(&w->source, 0.5f);
    assert_ok(octo_scene_create(NULL, &w->scene));
    assert_ok(octo_manager_create(w->scene, &(octo_manager_desc){.edition = 1 + seed % 2}, &w->driver.manager));
    for (size_t i = 0; i < OBJECTS; i++) {
        add_object(w, i);
    }
    aim_camera(w);
    assert_ok(octo_manager_watch(w->driver.manager, poison_stack, NULL));
    assert_int_equal(feclearexcept(FE_ALL_EXCEPT), 0);
    const octo_gizmo_desc desc = {.handles = handles, .is_local = w->is_local, .on_end = note_end, .user = w};
    assert_ok(octo_gizmo_create(w->driver.manager, &desc, &w->gizmo));
    assert_ok(octo_gizmo_set_targets(w->driver.manager, w->gizmo, &w->objects[OBJECTS - TARGETS], TARGETS));
}

static void close_world(world *w)
{
    assert_int_equal(fetestexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW), 0);
    octo_manager_destroy(w->driver.manager);
    octo_scene_destroy(w->scene);
}

/* Numbers from 3 are the camera's axes. */
static vec3s axis_of(const world *w, unsigned number)
{
    if (number >= 3) {
        const float *row = &w->camera.view[number - 3];
        return (vec3s){{row[0], row[4], row[8]}};
    }
    const pose first = pose_of(w, OBJECTS - TARGETS);
    const vec3s x = w->is_local ? glms_vec3_normalize(vector_of(&first.world[0])) : (vec3s){{1, 0, 0}};
    const vec3s z =
        w->is_local ? glms_vec3_normalize(glms_vec3_cross(x, vector_of(&first.world[4]))) : (vec3s){{0, 0, 1}};
    return number == 0 ? x : number == 1 ? glms_vec3_cross(z, x) : z;
}

static bool is_in(uint32_t mask, octo_handle handle)
{
    return (mask >> handle & 1u) != 0;
}

static vec3s sight_of(const world *w, vec3s point)
{
    float pixel[2];
    octo_ray ray;
    assert_ok(octo_camera_world_to_screen(&w->camera, point.raw, pixel));
    assert_ok(octo_camera_ray(&w->camera, pixel[0], pixel[1], &ray));
    return vector_of(ray.direction);
}

/* A point of a handle, and where a gesture should take it. */
typedef struct stroke {
    octo_handle handle;
    vec3s pivot, arm;
    vec3s direction; /* to move along, or to turn about */
    bool is_clear;   /* the handle is neither end-on nor edge-on */
} stroke;

static stroke plan(const world *w, octo_handle handle)
{
    static const unsigned axes[HANDLES] = {0, 1, 2, 0, 1, 2, 5, 0, 1, 2, 5, 0, 1, 2, 5};
    const unsigned axis = axes[handle];
    const vec3s normal = axis_of(w, axis);
    const vec3s u = axis_of(w, axis == 5 ? 3 : (axis + 1) % 3);
    const vec3s v = axis_of(w, axis == 5 ? 4 : (axis + 2) % 3);
    stroke s = {handle, pivot_of(w), glms_vec3_scale(normal, 0.6f), normal, .is_clear = true};
    const vec3s sight = sight_of(w, s.pivot);
    const float cosine = fabsf(glms_vec3_dot(sight, normal));
    if (handle == OCTO_HANDLE_SCALE_UNIFORM) {
        s.arm = glms_vec3_normalize(glms_vec3_add(u, v));
    } else if (is_in(OCTO_GIZMO_TURN, handle)) {
        const vec3s across = glms_vec3_normalize(glms_vec3_cross(normal, sight));
        s.arm = axis == 5 ? u : glms_vec3_scale(across, 0.85f);
        s.is_clear = cosine > 0.35f;
    } else if (handle >= OCTO_HANDLE_MOVE_YZ && handle <= OCTO_HANDLE_MOVE_SCREEN) {
        s.arm = glms_vec3_scale(glms_vec3_add(u, v), axis == 5 ? 0.02f : 0.4f);
        s.direction = glms_vec3_muladds(u, 0.6f, glms_vec3_scale(v, -0.8f));
        s.is_clear = cosine > 0.35f;
    } else {
        s.is_clear = cosine < 0.9f;
    }
    const float depth = -glms_vec3_dot(axis_of(w, 5), s.pivot) - w->camera.view[14];
    s.arm = glms_vec3_scale(s.arm, w->is_perspective ? depth * tanf(0.5f) / 3 : 2 * w->size);
    return s;
}

/* An amount is a length in sizes, a sixth of an angle, or the logarithm of a factor. */
static vec3s destination(const world *w, const stroke *s, float amount)
{
    if (is_in(OCTO_GIZMO_TURN, s->handle)) {
        const vec3s side = glms_vec3_cross(s->direction, s->arm);
        return glms_vec3_muladds(side, sinf(6 * amount), glms_vec3_muladds(s->arm, cosf(6 * amount), s->pivot));
    }
    return is_in(OCTO_GIZMO_SCALE, s->handle)
               ? glms_vec3_muladds(s->arm, exp2f(amount), s->pivot)
               : glms_vec3_muladds(s->direction, amount * w->size, glms_vec3_add(s->pivot, s->arm));
}

static void point_at(world *w, octo_status (*input)(octo_driver *, float, float), vec3s point)
{
    float pixel[2];
    assert_ok(octo_camera_world_to_screen(&w->camera, point.raw, pixel));
    assert_ok(input(&w->driver, pixel[0], pixel[1]));
}

static void assert_drawn_at(const world *w, size_t index, const float local[3], vec3s expected)
{
    const pose now = pose_of(w, index);
    mat4s matrix;
    memcpy(matrix.raw, now.world, sizeof matrix.raw);
    float pixels[2][2];
    assert_ok(octo_camera_world_to_screen(&w->camera, glms_mat4_mulv3(matrix, vector_of(local), 1).raw, pixels[0]));
    assert_ok(octo_camera_world_to_screen(&w->camera, expected.raw, pixels[1]));
    assert_near(hypotf(pixels[0][0] - pixels[1][0], pixels[0][1] - pixels[1][1]), 0, 0.02);
}

/* Presses and moves. At each step, the grabbed point as each target carries it must be under the pointer. */
static void carry(world *w, const stroke *s, float amount)
{
    float grabbed[OBJECTS][3];
    for (size_t i = OBJECTS - TARGETS; i < OBJECTS; i++) {
        assert_ok(octo_object_world_to_local(w->scene, w->objects[i], destination(w, s, 0).raw, grabbed[i]));
    }
    point_at(w, octo_driver_down, destination(w, s, 0));
    for (int step = 1; step <= 8; step++) {
        const vec3s point = destination(w, s, amount * (float)step / 8);
        point_at(w, octo_driver_move, point);
        for (size_t i = OBJECTS - TARGETS; i < OBJECTS; i++) {
            assert_drawn_at(w, i, grabbed[i], point);
        }
    }
}

static void assert_is_at(const world *w, const pose poses[OBJECTS])
{
    for (size_t i = 0; i < OBJECTS; i++) {
        if (octo_object_exists(w->scene, w->objects[i])) {
            const pose now = pose_of(w, i);
            assert_memory_equal(&now, &poses[i], offsetof(pose, world));
        }
    }
}

/* Runs a check on each seed whose handle can be seen clearly, and makes sure that those are many for every handle. */
static void for_each_stroke(void (*check)(world *w, const stroke *s, float amount))
{
    int counts[HANDLES] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const octo_handle handle = (octo_handle)(seed % HANDLES);
        world w;
        open_world(&w, seed, 1u << handle);
        const stroke s = plan(&w, handle);
        if (s.is_clear) {
            check(&w, &s, random_between(&w.source, 0.1f, 1.3f) * (random_chance(&w.source, 0.5f) ? -1.0f : 1.0f));
            counts[handle]++;
        }
        close_world(&w);
    }
    for (size_t i = 0; i < HANDLES; i++) {
        assert_true(counts[i] > SEEDS / HANDLES / 2);
    }
}

static void check_escape(world *w, const stroke *s, float amount)
{
    carry(w, s, amount);
    assert_ok(octo_manager_cancel_drag(w->driver.manager, OCTO_NONE));
    assert_true(w->ends == 1 && w->ended.cancelled);
    assert_is_at(w, w->start);
}

static void grabbed_point_stays_under_the_pointer_and_escape_restores_exactly(void **state)
{
    (void)state;
    for_each_stroke(check_escape);
}

static void check_undo(world *w, const stroke *s, float amount)
{
    carry(w, s, amount);
    point_at(w, octo_driver_up, destination(w, s, amount));
    assert_true(w->ends == 1 && !w->ended.cancelled && w->ended.change_count == TARGETS);
    assert_near(w->ended.angle, is_in(OCTO_GIZMO_TURN, s->handle) ? 6 * amount : 0, 1e-3);
    pose after[OBJECTS];
    for (size_t i = 0; i < OBJECTS; i++) {
        after[i] = pose_of(w, i);
    }
    assert_ok(octo_undo_changes(w->scene, w->changes, TARGETS));
    assert_is_at(w, w->start);
    assert_ok(octo_redo_changes(w->scene, w->changes, TARGETS));
    assert_is_at(w, after);
}

static void reported_changes_undo_and_redo_exactly(void **state)
{
    (void)state;
    for_each_stroke(check_undo);
}

static void check_reverse(world *w, const stroke *s, float amount)
{
    carry(w, s, amount);
    point_at(w, octo_driver_up, destination(w, s, amount));
    const stroke back = plan(w, s->handle);
    carry(w, &back, -amount);
    point_at(w, octo_driver_up, destination(w, &back, -amount));
    /* A ray pointer carries the centre on a sphere, and each gesture has its own. */
    const bool keeps_depth = s->handle != OCTO_HANDLE_MOVE_SCREEN || w->driver.kind != OCTO_POINTER_RAY;
    for (size_t i = 0; i < OBJECTS; i++) {
        const pose now = pose_of(w, i);
        for (size_t k = 0; k < (keeps_depth ? 15 : 12); k++) {
            assert_near(now.world[k], w->start[i].world[k], k < 12 ? 2e-4 : 1e-3 * w->size);
        }
    }
}

static void gesture_and_its_reverse_restore_the_transform(void **state)
{
    (void)state;
    for_each_stroke(check_reverse);
}

static void assert_all_are_solid(const world *w)
{
    for (size_t i = 0; i < OBJECTS; i++) {
        if (!octo_object_exists(w->scene, w->objects[i])) {
            continue;
        }
        const pose now = pose_of(w, i);
        for (size_t k = 0; k < 16; k++) {
            assert_true(isfinite(now.matrix[k]) && isfinite(now.parts.rotation[k % 4]) &&
                        isnormal(now.parts.scale[k % 3]));
        }
    }
    static octo_gizmo_vertex vertices[OCTO_MAX_GIZMO_VERTICES];
    size_t count = 0;
    assert_ok(octo_gizmo_get_triangles(w->driver.manager, w->gizmo, &w->camera, vertices, COUNT_OF(vertices), &count));
    assert_true(count <= COUNT_OF(vertices));
    for (size_t i = 0; i < count; i++) {
        assert_true(isfinite(glm_vec3_hadd(vertices[i].position)) &&
                    isfinite(vertices[i].pixel[0] + vertices[i].pixel[1]));
    }
}

static void check_upheaval(world *w, const stroke *s, float amount)
{
    carry(w, s, amount);
    for (int step = 0; step < 3; step++) {
        const octo_object object = w->objects[random_below(&w->source, OBJECTS)];
        const octo_object parent = w->objects[random_below(&w->source, OBJECTS)];
        /* The object may be dead already, and the parent may be its descendant. */
        (void)(random_chance(&w->source, 0.3f) ? octo_object_destroy(w->scene, object)
                                               : octo_object_set_parent(w->scene, object, parent));
        point_at(w, octo_driver_move, destination(w, s, amount * random_between(&w->source, 0, 1)));
    }
    assert_all_are_solid(w);
    assert_ok(octo_manager_cancel_drag(w->driver.manager, w->gizmo));
    assert_is_at(w, w->start);
    size_t living = 0;
    for (size_t i = OBJECTS - TARGETS; i < OBJECTS; i++) {
        living += octo_object_exists(w->scene, w->objects[i]);
    }
    assert_true(w->ends == 1 && w->ended.change_count == living);
}

static void targets_destroyed_or_reparented_in_a_gesture_break_nothing(void **state)
{
    (void)state;
    for_each_stroke(check_upheaval);
}

static void no_gesture_makes_a_nan_or_a_zero_scale(void **state)
{
    (void)state;
    int gestures = 0;
    for (uint64_t seed = 0; seed < 120; seed++) {
        world w;
        open_world(&w, seed, seed % 3 == 0 ? OCTO_GIZMO_SCALE : 0);
        float centre[2];
        for (int round = 0; round < 60 && octo_camera_world_to_screen(&w.camera, pivot_of(&w).raw, centre) == OCTO_OK;
             round++) {
            float from[3];
            float to[3];
            random_vector(&w.source, -90, 90, from);
            random_vector(&w.source, -1, 1, to);
            const float reach = (const float[]){0, 0, 30, 300, 1e5f}[random_below(&w.source, 5)];
            w.driver.steps = 2;
            assert_ok(octo_driver_drag(&w.driver, centre[0] + from[0], centre[1] + from[1], centre[0] + reach * to[0],
                                       centre[1] + reach * to[1]));
            if (w.ends > 0) {
                assert_all_are_solid(&w);
                gestures += w.ends;
                w.ends = 0;
            }
        }
        close_world(&w);
    }
    assert_true(gestures > 1000);
}

static void shrinking_over_and_over_stops_short_of_zero(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 40; seed++) {
        const octo_handle handle = (octo_handle)(OCTO_HANDLE_SCALE_X + seed % 4);
        world w;
        open_world(&w, seed, 1u << handle);
        const stroke s = plan(&w, handle);
        for (int round = 0; round < 30; round++) {
            point_at(&w, octo_driver_down, destination(&w, &s, 0));
            point_at(&w, octo_driver_up, s.pivot);
        }
        assert_true(!s.is_clear || w.ends > 0);
        assert_all_are_solid(&w);
        close_world(&w);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grabbed_point_stays_under_the_pointer_and_escape_restores_exactly),
        cmocka_unit_test(reported_changes_undo_and_redo_exactly),
        cmocka_unit_test(gesture_and_its_reverse_restore_the_transform),
        cmocka_unit_test(targets_destroyed_or_reparented_in_a_gesture_break_nothing),
        cmocka_unit_test(no_gesture_makes_a_nan_or_a_zero_scale),
        cmocka_unit_test(shrinking_over_and_over_stops_short_of_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
