/* What the pointer does to the model. Every listener is the scene's, and hears the events that bubble up. */
#include "inspector/inspector.h"

static const float still_points = 5.0f;

static bool is_near(const inspector *self, vec2s a, vec2s b)
{
    return glms_vec2_distance(a, b) <= still_points * self->app->camera.pixels_per_point;
}

static vec2s pixel_of(const octo_event *event)
{
    return (vec2s){{event->x, event->y}};
}

void tools_announce_selection(inspector *self)
{
    const document *open = self->document;
    moves_follow_selection(self);
    for (size_t i = 0; open->selected_count == 1 && i < open->model.part_count; i++) {
        if (document_is_selected(open, open->model.parts[i])) {
            inspector_say(self, "selected \"%s\"", octo_object_name(open->scene, open->model.parts[i]));
            return;
        }
    }
    inspector_say(self, "selected %zu parts", open->selected_count);
}

static void on_over(octo_event *event, void *user)
{
    const inspector *self = user;
    if (picking_is_part(self, event->target) && event->hit.object == event->target) {
        char place[128];
        picking_describe(self->document, &event->hit, place, sizeof place);
        demo_say(self->app, "hover \"%s\" %s", octo_object_name(event->scene, event->target), place);
    }
}

/* A click on a handle, as opposed to a drag, is meant for the model behind it. */
static octo_hit hit_on_model(const inspector *self, const octo_event *event)
{
    octo_hit hit = event->hit;
    if (hit.outcome == OCTO_HIT && !picking_is_part(self, hit.object)) {
        const octo_pick_options options = picking_model_options(self);
        must(octo_pick_screen(event->scene, &self->app->camera, event->x, event->y, &options, &hit));
    }
    return hit;
}

/* The part behind the selected one, or after the last the first again. */
static octo_object next_part_behind(const inspector *self, const octo_event *event, octo_object first)
{
    octo_pick_options options = picking_model_options(self);
    options.one_hit_per_object = true;
    const size_t capacity = self->document->model.part_count;
    octo_hit *hits = allocate(capacity, sizeof *hits);
    size_t count = 0;
    must(octo_pick_all_screen(event->scene, &self->app->camera, event->x, event->y, &options, hits, capacity, &count));
    octo_object next = first;
    for (size_t i = 0; i + 1 < count; i++) {
        if (document_is_selected(self->document, hits[i].object)) {
            next = hits[i + 1].object;
        }
    }
    free(hits);
    return next;
}

static void select_by_click(inspector *self, const octo_event *event)
{
    document *open = self->document;
    octo_object part = hit_on_model(self, event).object;
    const bool adds = event->modifiers & OCTO_MODIFIER_SHIFT;
    if (!adds && part != OCTO_NONE && open->selected_count == 1 && is_near(self, self->last_click, pixel_of(event))) {
        part = next_part_behind(self, event, part);
    }
    self->last_click = pixel_of(event);
    if (!adds) {
        document_select_all(open, false);
    }
    if (part != OCTO_NONE) {
        document_select(open, part, !document_is_selected(open, part));
    }
    tools_announce_selection(self);

    octo_snap_point vertex;
    if (picking_snap(self, event->x, event->y, false, &vertex) && document_is_selected(open, vertex.object)) {
        (void)octo_gizmo_set_pivot(self->manager, self->gizmo, vertex.point); /* A flat part cannot carry one. */
    }
}

static void measure_by_click(inspector *self, const octo_event *event)
{
    const octo_hit hit = hit_on_model(self, event);
    octo_snap_point snap;
    const bool is_snapped = picking_snap(self, event->x, event->y, false, &snap);
    if (!is_snapped && hit.outcome != OCTO_HIT) {
        return;
    }
    self->measured_count %= 2;
    const vec3s point = vec3_from(is_snapped ? snap.point : hit.point);
    self->measured[self->measured_count++] = point;
    if (self->measured_count == 1) {
        inspector_say(self, "measuring from %s %s %s", COORDINATE(self->document, point.raw, 0),
                      COORDINATE(self->document, point.raw, 1), COORDINATE(self->document, point.raw, 2));
    } else {
        const vec3s span = glms_vec3_sub(point, self->measured[0]);
        inspector_say(self, "measured %s: x %s, y %s, z %s", LENGTH(glms_vec3_norm(span)), LENGTH(span.x),
                      LENGTH(span.y), LENGTH(span.z));
    }
}

static void on_click(octo_event *event, void *user)
{
    inspector *self = user;
    if (event->button != OCTO_BUTTON_LEFT) {
        return;
    }
    if (self->tool == TOOL_MEASURE) {
        measure_by_click(self, event);
    } else {
        select_by_click(self, event);
    }
}

static void on_down(octo_event *event, void *user)
{
    inspector *self = user;
    const bool draws = self->tool == TOOL_MARQUEE || self->tool == TOOL_LASSO ||
                       (self->tool == TOOL_SELECT && (event->modifiers & OCTO_MODIFIER_SHIFT));
    const bool is_on_handle = event->target != OCTO_NONE && !picking_is_part(self, event->target);
    if (draws && !is_on_handle && event->button == OCTO_BUTTON_LEFT) {
        octo_event_claim(event); /* Keeps the camera still. */
        outline *drawn = &self->outline;
        drawn->is_pressed = true;
        drawn->has_moved = false;
        drawn->is_lasso = self->tool == TOOL_LASSO;
        drawn->points.count = 0;
        list_add(&drawn->points, pixel_of(event));
    }
}

static void on_move(octo_event *event, void *user)
{
    inspector *self = user;
    outline *drawn = &self->outline;
    if (drawn->is_pressed) {
        drawn->has_moved |= !is_near(self, drawn->points.items[0], pixel_of(event));
        if (drawn->points.count == (drawn->is_lasso ? OCTO_MAX_LASSO_POINTS : 2)) {
            drawn->points.count--;
        }
        list_add(&drawn->points, pixel_of(event));
    }
}

static void select_by_outline(inspector *self, uint32_t modifiers)
{
    document *open = self->document;
    const vec2s *points = self->outline.points.items;
    const octo_pick_options options = picking_model_options(self);
    octo_region region = {
        .camera = &self->app->camera,
        .mode = modifiers & OCTO_MODIFIER_CONTROL ? OCTO_REGION_ENCLOSED : OCTO_REGION_TOUCHING,
        .options = &options,
        .visible_only = self->selects_visible_only,
    };
    if (self->outline.is_lasso) {
        region.kind = OCTO_REGION_LASSO;
        region.lasso = (const float *)points;
        region.lasso_count = self->outline.points.count;
    } else {
        region.kind = OCTO_REGION_RECTANGLE;
        memcpy(region.from, points[0].raw, sizeof region.from);
        memcpy(region.to, points[1].raw, sizeof region.to);
    }
    octo_object *found = allocate(open->model.part_count, sizeof *found);
    size_t count = 0;
    must(octo_select(open->scene, &region, found, open->model.part_count, &count));
    if (!(modifiers & OCTO_MODIFIER_SHIFT)) {
        document_select_all(open, false);
    }
    for (size_t i = 0; i < count; i++) {
        document_select(open, found[i], true);
    }
    free(found);
    tools_announce_selection(self);
}

static void on_release(octo_event *event, void *user)
{
    inspector *self = user;
    if (event->button != OCTO_BUTTON_LEFT) {
        return;
    }
    if (event->type == OCTO_EVENT_UP && self->outline.is_pressed && self->outline.has_moved) {
        octo_event_suppress_click(event);
        select_by_outline(self, event->modifiers);
    }
    self->outline.is_pressed = false;
}

void tools_listen(inspector *self)
{
    static const struct {
        octo_event_type type;
        octo_callback callback;
    } listeners[] = {
        {OCTO_EVENT_OVER, on_over}, {OCTO_EVENT_CLICK, on_click}, {OCTO_EVENT_DOWN, on_down},
        {OCTO_EVENT_MOVE, on_move}, {OCTO_EVENT_UP, on_release},  {OCTO_EVENT_CANCEL, on_release},
    };
    for (size_t i = 0; i < COUNT_OF(listeners); i++) {
        must(octo_manager_on(self->manager, OCTO_NONE, listeners[i].type, listeners[i].callback, self));
    }
    const model *parts = &self->document->model;
    for (size_t i = 0; i < parts->part_count; i++) {
        must(octo_hover_attach(self->manager, parts->parts[i], &(octo_hover_desc){.scale = 1, .glow_intensity = 1.4f}));
    }
}
