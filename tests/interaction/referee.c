#include "referee.h"

#include <inttypes.h>
#include <math.h>

static void require(const referee *judge, bool condition, const char *rule)
{
    if (!condition) {
        fail_msg("seed %" PRIu64 ": %s", judge->seed, rule);
    }
}

static void begin(const referee *judge, open_pair *pair, const octo_event *event)
{
    require(judge, !pair->is_open, "what has begun ends before it begins again");
    *pair = (open_pair){true, event->target};
}

static void go_on(const referee *judge, const open_pair *pair, const octo_event *event)
{
    require(judge, pair->is_open && pair->target == event->target, "only what has begun goes on or ends");
}

static void end(const referee *judge, open_pair *pair, const octo_event *event)
{
    go_on(judge, pair, event);
    pair->is_open = false;
}

/* The scene hears everything that bubbles, so it can check what follows what. */
static void check_sequence(const referee *judge, const octo_event *event)
{
    const octo_event *last = &judge->last[event->pointer];
    if (event->type == OCTO_EVENT_CLICK) {
        require(judge, last->type == OCTO_EVENT_UP && last->button == event->button, "a click follows its up");
        require(judge, event->target != OCTO_NONE || last->target == OCTO_NONE, "only empty space clicks the scene");
    }
    require(judge, event->type != OCTO_EVENT_DOUBLE_CLICK || last->type == OCTO_EVENT_CLICK,
            "a double click follows a click");
    require(judge, event->type != OCTO_EVENT_DROP || last->type == OCTO_EVENT_UP, "a drop follows an up");
}

void referee_hear(referee *judge, const octo_event *event)
{
    const bool is_scene = judge->object == OCTO_NONE;
    require(judge, event->current == judge->object, "an event names its listener's object");
    require(judge, is_scene || octo_object_exists(event->scene, judge->object), "the dead hear nothing");
    const uint64_t pointer = event->pointer;
    switch (event->type) {
    case OCTO_EVENT_ENTER:
        begin(judge, &judge->hover[pointer], event);
        break;
    case OCTO_EVENT_LEAVE:
        end(judge, &judge->hover[pointer], event);
        break;
    case OCTO_EVENT_PART_ENTER:
        require(judge, is_scene || judge->hover[pointer].is_open, "a part is entered after its object");
        require(judge, event->hit.object == event->target && event->hit.part != OCTO_NO_INDEX, "a part is named");
        begin(judge, &judge->part[pointer], event);
        judge->part_number[pointer] = event->hit.part;
        break;
    case OCTO_EVENT_PART_LEAVE:
        require(judge, is_scene || judge->hover[pointer].is_open, "a part is left before its object");
        require(judge, event->hit.part == judge->part_number[pointer], "the part that was entered is left");
        end(judge, &judge->part[pointer], event);
        break;
    case OCTO_EVENT_WHEEL:
        require(judge, is_scene || judge->hover[pointer].is_open || judge->wheel_keeps_target,
                "a wheel turns only on what it has entered");
        break;
    case OCTO_EVENT_MOVE:
        require(judge, is_scene || judge->hover[pointer].is_open, "a pointer moves only on what it has entered");
        break;
    case OCTO_EVENT_DOWN:
        begin(judge, &judge->presses[pointer][event->button], event);
        break;
    case OCTO_EVENT_LONG_PRESS:
        go_on(judge, &judge->presses[pointer][event->button], event);
        break;
    case OCTO_EVENT_UP:
    case OCTO_EVENT_CANCEL:
        end(judge, &judge->presses[pointer][event->button], event);
        break;
    case OCTO_EVENT_DRAG_START:
        begin(judge, &judge->drag[pointer], event);
        break;
    case OCTO_EVENT_DRAG:
        go_on(judge, &judge->drag[pointer], event);
        break;
    case OCTO_EVENT_DRAG_END:
        end(judge, &judge->drag[pointer], event);
        break;
    case OCTO_EVENT_DRAG_ENTER:
        begin(judge, &judge->drop[pointer], event);
        break;
    case OCTO_EVENT_DRAG_OVER:
    case OCTO_EVENT_DROP:
        go_on(judge, &judge->drop[pointer], event);
        break;
    case OCTO_EVENT_DRAG_LEAVE:
        end(judge, &judge->drop[pointer], event);
        break;
    case OCTO_EVENT_GOT_CAPTURE:
        begin(judge, &judge->capture[pointer], event);
        break;
    case OCTO_EVENT_LOST_CAPTURE:
        end(judge, &judge->capture[pointer], event);
        break;
    case OCTO_EVENT_PINCH_START:
        begin(judge, &judge->pinch[pointer], event);
        break;
    case OCTO_EVENT_PINCH:
        go_on(judge, &judge->pinch[pointer], event);
        require(judge, isnormal(event->pinch.scale) && isfinite(event->pinch.twist), "a pinch has a scale and a twist");
        require(judge, judge->presses[pointer][OCTO_BUTTON_LEFT].is_open || !is_scene,
                "only a finger that is down pinches");
        break;
    case OCTO_EVENT_PINCH_END:
        end(judge, &judge->pinch[pointer], event);
        break;
    default:
        break;
    }
    if (is_scene) {
        check_sequence(judge, event);
        judge->last[pointer] = *event;
    }
}

static bool any_open(const open_pair *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (pairs[i].is_open) {
            return true;
        }
    }
    return false;
}

static bool is_pressed(const referee *judge)
{
    for (size_t pointer = 0; pointer < REFEREE_POINTERS; pointer++) {
        if (any_open(judge->presses[pointer], REFEREE_BUTTONS)) {
            return true;
        }
    }
    return false;
}

void referee_check_queries(const referee *judge, const octo_manager *manager)
{
    int drags = 0;
    for (size_t pointer = 0; pointer < REFEREE_POINTERS; pointer++) {
        drags += judge->drag[pointer].is_open && judge->drag[pointer].target == judge->object;
    }
    const bool is_hovered = any_open(judge->hover, REFEREE_POINTERS);
    require(judge, octo_manager_is_hovered(manager, judge->object) == is_hovered, "hovered means entered");
    require(judge, octo_manager_is_pressed(manager, judge->object) == is_pressed(judge), "pressed means down");
    require(judge, octo_manager_is_dragged(manager, judge->object) == drags, "one pointer drags an object");
}

void referee_check_all_ended(const referee *judge)
{
    require(judge, !any_open(judge->hover, REFEREE_POINTERS), "every enter gets a leave");
    require(judge, !any_open(judge->part, REFEREE_POINTERS), "every part enter gets a part leave");
    require(judge, !is_pressed(judge), "every down gets an up or a cancel");
    require(judge, !any_open(judge->capture, REFEREE_POINTERS), "every got capture gets a lost capture");
    require(judge, !any_open(judge->drag, REFEREE_POINTERS), "every drag start gets a drag end");
    require(judge, !any_open(judge->pinch, REFEREE_POINTERS), "every pinch start gets a pinch end");
    require(judge, !any_open(judge->drop, REFEREE_POINTERS), "every drag enter gets a drag leave");
}
