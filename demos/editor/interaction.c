/* What the editor does with the pointer and the keys, apart from the brush. */
#include "editor/editor.h"

static void make_draggable(editor *self, octo_object prop);

size_t place_in_selection(const editor *self, octo_object prop)
{
    size_t place = 0;
    while (place < self->selected.count && self->selected.items[place] != prop) {
        place++;
    }
    return place;
}

/* Replaces the selection, or with Shift adds to it. A lone prop that was in it leaves it. */
static void choose(editor *self, const octo_object *props, size_t count, uint32_t modifiers)
{
    self->selected.count = modifiers & OCTO_MODIFIER_SHIFT ? self->selected.count : 0;
    for (size_t i = 0; i < count; i++) {
        const size_t place = place_in_selection(self, props[i]);
        if (place == self->selected.count) {
            list_add(&self->selected, props[i]);
        } else if (count == 1) {
            self->selected.items[place] = self->selected.items[--self->selected.count];
        }
    }
    must(octo_gizmo_set_targets(self->manager, self->gizmo, self->selected.items, self->selected.count));
}

static void copy_selection(editor *self)
{
    for (size_t i = 0; i < self->selected.count; i++) {
        octo_object *prop = &self->selected.items[i];
        octo_object_info info;
        float matrix[16];
        must(octo_object_get_info(self->scene, *prop, &info));
        must(octo_object_get_matrix(self->scene, *prop, matrix));
        const octo_object_desc copy = {info.mesh, self->props, .user_data = info.user_data, info.name, matrix};
        must(octo_object_create(self->scene, &copy, prop));
        make_draggable(self, *prop);
    }
    choose(self, NULL, 0, OCTO_MODIFIER_SHIFT);
}

static void undo(editor *self)
{
    edit last = {0};
    while (!last.begins_step && self->history.count > 0) {
        last = self->history.items[--self->history.count];
        must(last.is_new ? octo_object_destroy(self->scene, last.change.object)
                         : octo_undo_changes(self->scene, &last.change, 1));
    }
    choose(self, NULL, 0, last.is_new ? 0 : OCTO_MODIFIER_SHIFT);
}

static void record(editor *self, const octo_transform_change *changes, size_t count, bool is_new, bool cancelled)
{
    for (size_t i = 0; i < count && (is_new || !cancelled); i++) {
        list_add(&self->history, ((edit){changes[i], i == 0, is_new}));
    }
    if (is_new && cancelled) {
        undo(self);
    }
}

static void on_gizmo_end(const octo_gizmo_gesture *gesture, void *user)
{
    record(user, gesture->changes, gesture->change_count, false, gesture->cancelled);
}

/* From the palette, or with Alt, the drag passes to a copy, and this runs again for that. */
static void on_drag_start(const octo_drag *drag, void *user)
{
    editor *self = user;
    if (place_in_selection(self, drag->source) == self->selected.count) {
        choose(self, &drag->source, 1, 0);
    }
    const bool is_sample = octo_object_parent(self->scene, drag->source) == self->palette;
    if (!drag->is_from_code && (is_sample || drag->modifiers & OCTO_MODIFIER_ALT)) {
        const size_t place = place_in_selection(self, drag->source);
        copy_selection(self);
        must(octo_manager_start_drag(self->manager, self->selected.items[place]));
    } else {
        must(octo_drag_set_selection(drag, self->selected.items, self->selected.count));
    }
}

static void on_drag_end(const octo_drag *drag, void *user)
{
    record(user, drag->changes, drag->change_count, drag->is_from_code, drag->cancelled);
}

static void make_draggable(editor *self, octo_object prop)
{
    const octo_draggable_desc desc = {OCTO_DRAG_SURFACE, .align_axis = {0, 1, 0}, .on_start = on_drag_start,
                                      .on_end = on_drag_end, .user = self};
    must(octo_draggable_attach(self->manager, prop, &desc));
    self->props_made++;
}

static void on_pointer(octo_event *event, void *user)
{
    editor *self = user;
    const octo_object group = octo_object_parent(self->scene, event->target);
    const bool is_left = event->button == OCTO_BUTTON_LEFT && !self->has_brush;
    glm_vec2_copy((vec2){event->x, event->y}, self->marquee.to);
    if (event->type == OCTO_EVENT_DOWN && is_left && (group == self->ground || group == OCTO_NONE)) {
        octo_event_claim(event);
        self->marquee.camera = &self->app->camera;
        glm_vec2_copy(self->marquee.to, self->marquee.from);
    } else if (event->type == OCTO_EVENT_UP && is_left && self->marquee.camera) {
        octo_object *found = allocate(self->props_made, sizeof *found);
        size_t count = 0;
        must(octo_select(self->scene, &self->marquee, found, self->props_made, &count));
        choose(self, found, count, event->modifiers);
        free(found);
    } else if (event->type == OCTO_EVENT_CLICK && is_left && group == self->props) {
        choose(self, &event->target, 1, event->modifiers);
    }
    self->marquee.camera = event->buttons & 1u << OCTO_BUTTON_LEFT ? self->marquee.camera : NULL;
}

bool interaction_handle_key(demo *app, const SDL_Event *event, void *user)
{
    if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_z &&
        event->key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) {
        must(octo_manager_cancel_all(app->manager));
        undo(user);
    }
    return false;
}

void interaction_start(editor *self)
{
    octo_gizmo_desc desc = {.is_local = true, .size = 120.0f, .on_end = on_gizmo_end, .user = self};
    desc.move_step = desc.scale_step = 0.25f;
    desc.turn_step = glm_rad(15.0f);
    desc.snap_modifiers = OCTO_MODIFIER_CONTROL;
    must(octo_gizmo_create(self->manager, &desc, &self->gizmo));
    must(octo_manager_watch(self->manager, on_pointer, self));
    self->only_props.root = self->props;
    self->marquee = (octo_region){.kind = OCTO_REGION_RECTANGLE, .options = &self->only_props};
    for (octo_object each = OCTO_NONE; (each = octo_object_next(self->scene, OCTO_NONE, each)) != OCTO_NONE;) {
        if (octo_object_parent(self->scene, each) == self->palette ||
            octo_object_parent(self->scene, each) == self->props) {
            make_draggable(self, each);
        }
    }
}
