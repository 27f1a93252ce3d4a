#include "interaction/tracking.h"

#include "interaction/drag.h"
#include "interaction/hovering.h"
#include "interaction/picking.h"
#include "interaction/press.h"
#include "interaction/resting.h"

static bool is_same_aim(const octo_aim *a, const octo_aim *b)
{
    bool is_same = a->x == b->x && a->y == b->y;
    for (size_t axis = 0; axis < 3 && is_same; axis++) {
        is_same = a->ray.origin[axis] == b->ray.origin[axis] && a->ray.direction[axis] == b->ray.direction[axis];
    }
    return is_same;
}

static void take_aim(const octo_manager *manager, const octo_pointer *pointer, const octo_input *input, octo_aim *aim)
{
    const bool keeps_view = pointer->buttons != 0 && pointer->press_view != OCTO_NO_INDEX;
    octo_aim_in_view(manager, input, keeps_view ? pointer->press_view : octo_view_at(manager, input), aim);
    /* Under the GUI, only a press that is under way has a use for the pick. */
    aim->can_pick &= !manager->gui_has_pointer || pointer->buttons != 0;
}

/* On success the aim becomes the pointer's. */
static bool pick(octo_manager *manager, octo_pointer *pointer, octo_aim *aim, bool is_still)
{
    /* Before the pick, since a picker may ask to be asked again. */
    pointer->is_stale = false;
    pointer->revision = octo_scene_revision(manager->scene);
    if (!octo_succeeds(manager, octo_aim_pick(manager, aim, OCTO_NONE, &aim->hit)) ||
        !octo_succeeds(manager, octo_resting_correct(manager, pointer, aim, is_still))) {
        pointer->is_stale = true;
        return false;
    }
    pointer->aim = *aim;
    return true;
}

static octo_object hover_target(const octo_manager *manager, const octo_pointer *pointer)
{
    if (pointer->capture.object != OCTO_NONE && octo_object_exists(manager->scene, pointer->capture.object)) {
        return pointer->capture.object;
    }
    return manager->gui_has_pointer ? OCTO_NONE : octo_target_of(manager, &pointer->aim.hit);
}

static bool react(octo_manager *manager, octo_pointer *pointer, bool has_moved)
{
    if (pointer->buttons == 0) {
        return octo_hover_move_to(manager, pointer, hover_target(manager, pointer));
    }
    const octo_object source = octo_drag_prepare(manager, pointer, octo_presses_measure(manager, pointer));
    const bool is_hovering = octo_hover_move_to(manager, pointer, hover_target(manager, pointer));
    if (source != OCTO_NONE) {
        octo_drag_start(manager, pointer, source);
    }
    const bool is_dragging = octo_is_dragging_with(pointer, OCTO_ALL_BUTTONS);
    return (!is_dragging || octo_drag_continue(manager, pointer, has_moved)) && is_hovering;
}

bool octo_track_input(octo_manager *manager, octo_pointer *pointer, const octo_input *input)
{
    octo_aim aim;
    take_aim(manager, pointer, input, &aim);
    aim.is_decisive = input->type != OCTO_INPUT_MOVE;
    const bool has_moved = input->type == OCTO_INPUT_MOVE || !is_same_aim(&aim, &pointer->aim);
    if (!pick(manager, pointer, &aim, false)) {
        return false;
    }
    pointer->input = *input;
    pointer->is_gone = false;
    return react(manager, pointer, has_moved);
}

void octo_track_scene(octo_manager *manager, octo_pointer *pointer)
{
    octo_presses_verify(manager, pointer);
    if (!pointer->is_stale && pointer->revision == octo_scene_revision(manager->scene)) {
        return;
    }
    octo_aim aim;
    take_aim(manager, pointer, &pointer->input, &aim);
    aim.can_pick &= octo_pointer_is_present(pointer);
    const bool has_moved = !is_same_aim(&aim, &pointer->aim);
    if (pick(manager, pointer, &aim, !has_moved)) {
        (void)react(manager, pointer, has_moved);
    }
}
