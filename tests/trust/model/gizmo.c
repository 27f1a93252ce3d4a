/* A gizmo makes objects of its own, which the model would not know, so this step gives it a small scene apart. */
#include "trust/model/steps.h"

#include <math.h>

enum { TARGETS = 4, ACTIONS = 10 };

typedef struct workbench {
    model *state;
    octo_scene *scene;
    octo_driver driver;
    octo_camera camera;
    octo_object gizmo, targets[TARGETS];
    bool is_in_gesture;
} workbench;

static void note_start(const octo_gizmo_gesture *gesture, void *user)
{
    workbench *bench = user;
    require(!bench->is_in_gesture && gesture->angle == 0 && gesture->scale == 1);
    bench->is_in_gesture = true;
}

static void note_end(const octo_gizmo_gesture *gesture, void *user)
{
    workbench *bench = user;
    require(bench->is_in_gesture && isfinite(gesture->angle) && gesture->scale > 0);
    bench->is_in_gesture = false;
    for (size_t i = 0; i < gesture->change_count; i++) {
        const octo_transform_change *change = &gesture->changes[i];
        for (size_t k = 0; k < 16; k++) {
            require(isfinite(change->after_matrix[k]));
            require(!gesture->cancelled || change->after_matrix[k] == change->before_matrix[k]);
        }
    }
}

static bool distort(octo_gizmo_gesture *gesture, void *user)
{
    call step = begin_call(((workbench *)user)->state);
    (void)perturb(&step, gesture->offset, 3);
    (void)perturb(&step, &gesture->angle, 1);
    (void)perturb(&step, &gesture->scale, 1);
    return draw(&step, 8) != 7;
}

static void configure(call *step, workbench *bench)
{
    octo_gizmo_desc desc = {.size = 60, .on_start = note_start, .on_end = note_end, .user = bench};
    desc.handles = draw(step, 2) ? 1u << draw(step, OCTO_HANDLE_SCALE_UNIFORM + 1) : 0;
    desc.is_local = draw(step, 2);
    desc.adjust = draw(step, 4) == 3 ? distort : NULL;
    desc.pivot = (octo_pivot)corrupt_enum(step, draw(step, 3), OCTO_PIVOT_FIRST + 1);
    float *const lengths[] = {&desc.size, &desc.margin, &desc.move_step, &desc.turn_step, &desc.scale_step};
    for (size_t i = 0; i < LENGTH(lengths); i++) {
        *lengths[i] += draw(step, 2) ? 0.25f : 0;
        corrupt_length(step, lengths[i]);
    }
    note_fault(step, (desc.size > 0 && desc.size < 1) || desc.size > 16384 || desc.margin > 16384,
               OCTO_ERROR_OUT_OF_RANGE);
    (void)succeeds(step, octo_gizmo_configure(GIVEN(step, 1, bench->driver.manager), bench->gizmo, &desc));
}

static void set_targets(call *step, workbench *bench)
{
    octo_object targets[TARGETS];
    const size_t count = draw(step, TARGETS + 1);
    for (size_t i = 0; i < count; i++) {
        targets[i] = bench->targets[draw(step, TARGETS)];
        note_fault(step, !octo_object_exists(bench->scene, targets[i]), OCTO_ERROR_DEAD_OBJECT);
    }
    (void)succeeds(step, octo_gizmo_set_targets(GIVEN(step, 1, bench->driver.manager), bench->gizmo, targets, count));
}

/* What is refused here is checked by other steps. */
static void disturb(call *step, workbench *bench)
{
    const octo_object target = bench->targets[draw(step, TARGETS)];
    float matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    switch (draw(step, 8)) {
    case 0:
        (void)octo_object_destroy(bench->scene, target);
        break;
    case 1:
    case 2:
        (void)octo_object_set_parent(bench->scene, target, bench->targets[draw(step, TARGETS)]);
        break;
    case 3:
        bench->camera = draw_camera(step);
        (void)octo_manager_set_camera(bench->driver.manager, &bench->camera);
        break;
    case 4:
        (void)perturb(step, &matrix[12], 3);
        (void)octo_gizmo_set_pivot(bench->driver.manager, bench->gizmo, &matrix[12]);
        break;
    default:
        for (size_t column = 0; column < 4; column++) {
            random_vector(step->source, -2, 2, &matrix[4 * column]);
            (void)perturb(step, &matrix[4 * column], 3);
        }
        (void)octo_object_set_matrix(bench->scene, target, matrix);
    }
}

/* It presses on a corner of one of the triangles, so that most presses find a handle. */
static void drag_a_handle(call *step, workbench *bench)
{
    static octo_gizmo_vertex vertices[OCTO_MAX_GIZMO_VERTICES];
    size_t count = 0;
    (void)octo_gizmo_get_triangles(bench->driver.manager, bench->gizmo, &bench->camera, vertices, LENGTH(vertices),
                                   &count);
    require(count <= LENGTH(vertices) && count % 3 == 0);
    for (size_t i = 0; i < count; i++) {
        const octo_gizmo_vertex *each = &vertices[i];
        require(isfinite(each->position[0] + each->position[1] + each->position[2]));
        require(isfinite(each->pixel[0] + each->pixel[1]) && each->color[3] >= 0 && each->color[3] <= 1);
    }
    if (count > 0 && !bench->is_in_gesture) {
        const float *pixel = vertices[random_below(step->source, count)].pixel;
        bench->driver.kind = (octo_pointer_kind)draw(step, OCTO_POINTER_RAY + 1);
        (void)octo_driver_down(&bench->driver, pixel[0], pixel[1]);
    }
    float pixel[2];
    draw_pixel(step, pixel);
    const unsigned ending = draw(step, 4);
    (void)(ending == 1 ? octo_driver_up : octo_driver_move)(&bench->driver, pixel[0], pixel[1]);
    if (ending == 2) {
        (void)octo_manager_cancel_drag(bench->driver.manager, bench->gizmo);
    }
}

static bool open_workbench(call *step, workbench *bench)
{
    const octo_gizmo_desc desc = {.on_start = note_start, .on_end = note_end, .user = bench};
    bool is_open =
        succeeds(step, octo_scene_create(&(octo_scene_desc){.allocator = &step->state->allocator}, &bench->scene)) &&
        succeeds(step, octo_manager_create(bench->scene, NULL, &bench->driver.manager)) &&
        succeeds(step, octo_manager_set_camera(bench->driver.manager, &bench->camera)) &&
        succeeds(step, octo_gizmo_create(bench->driver.manager, &desc, &bench->gizmo));
    for (size_t i = 0; i < TARGETS && is_open; i++) {
        is_open = succeeds(step, octo_object_create(bench->scene, NULL, &bench->targets[i]));
    }
    return is_open &&
           succeeds(step, octo_gizmo_set_targets(bench->driver.manager, bench->gizmo, bench->targets, TARGETS));
}

void step_use_gizmo(call *step)
{
    static void (*const actions[])(call * step, workbench * bench) = {
        drag_a_handle, drag_a_handle, drag_a_handle, disturb, disturb, configure, set_targets};
    workbench bench = {step->state, .camera = random_scene_camera(&step->state->world)};
    for (unsigned left = open_workbench(step, &bench) ? draw(step, ACTIONS + 1) : 0; left > 0; left--) {
        call action = begin_call(step->state);
        actions[draw(&action, LENGTH(actions))](&action, &bench);
    }
    octo_manager_destroy(bench.driver.manager);
    require(!bench.is_in_gesture && !octo_object_exists(bench.scene, bench.gizmo));
    octo_scene_destroy(bench.scene);
}
