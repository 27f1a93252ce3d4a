#include "inspector/commands.h"

#include "common/scenery.h"

static void use_tool(inspector *self, int chosen)
{
    static const char *const names[] = {
        [TOOL_SELECT] = "select", [TOOL_MARQUEE] = "marquee", [TOOL_LASSO] = "lasso", [TOOL_MEASURE] = "measure"};
    self->tool = (tool)chosen;
    self->measured_count = 0;
    if (chosen == TOOL_MEASURE) {
        picking_index_creases(self);
    }
    inspector_say(self, "%s tool", names[chosen]);
}

static bool uses_tool(const inspector *self, int chosen)
{
    return self->tool == (tool)chosen;
}

static void use_method(inspector *self, int chosen)
{
    picking_set_method(self, (method)chosen);
    if (self->method == (method)chosen) {
        inspector_say(self, "picking by %s", method_names[chosen]);
    }
}

static bool uses_method(const inspector *self, int chosen)
{
    return self->method == (method)chosen;
}

static void use_handles(inspector *self, int mask)
{
    self->handles = (uint32_t)mask;
    inspector_say(self, "%s handles", mask == OCTO_GIZMO_MOVE ? "move" : mask == OCTO_GIZMO_TURN ? "turn" : "scale");
}

static bool uses_handles(const inspector *self, int mask)
{
    return self->handles == (uint32_t)mask;
}

enum { LOCAL, SNAPPING, VISIBLE_ONLY, ORTHOGRAPHIC, HELP, SECTION, Z_UP, PLAYING };

static bool is_switched_on(const inspector *self, int which)
{
    const bool states[] = {[LOCAL] = self->is_local,
                           [SNAPPING] = self->snaps,
                           [VISIBLE_ONLY] = self->selects_visible_only,
                           [ORTHOGRAPHIC] = self->app->orbit.is_orthographic,
                           [HELP] = self->shows_help,
                           [SECTION] = self->section_axis != NO_AXIS,
                           [Z_UP] = self->document->is_z_up,
                           [PLAYING] = self->is_playing};
    return states[which];
}

static void flip(inspector *self, int which)
{
    static const char *const names[] = {[LOCAL] = "local axes",
                                        [SNAPPING] = "snapping",
                                        [VISIBLE_ONLY] = "visible only",
                                        [ORTHOGRAPHIC] = "orthographic",
                                        [HELP] = "help"};
    bool *const switches[] = {[LOCAL] = &self->is_local,
                              [SNAPPING] = &self->snaps,
                              [VISIBLE_ONLY] = &self->selects_visible_only,
                              [ORTHOGRAPHIC] = &self->app->orbit.is_orthographic,
                              [HELP] = &self->shows_help};
    *switches[which] = !*switches[which];
    inspector_say(self, "%s %s", names[which], *switches[which] ? "on" : "off");
}

static void next_section(inspector *self, int unused)
{
    (void)unused;
    section_set_axis(self, self->section_axis + 1 < AXIS_COUNT ? self->section_axis + 1 : NO_AXIS);
}

static void slide_section(inspector *self, int steps)
{
    section_slide(self, 0.02f * (float)steps);
}

/* The camera and the floor turn, and the model does not, so its coordinates stay the file's. */
static void switch_up_axis(inspector *self, int unused)
{
    (void)unused;
    demo *app = self->app;
    const octo_plane section = app->environment.section;
    app->orbit.is_z_up = self->document->is_z_up = !self->document->is_z_up;
    app->environment = scenery_upright_studio(&self->document->bounds, app->orbit.is_z_up);
    app->environment.section = section;
    document_frame(&self->document->bounds, &(octo_rect){0, 0, app->width, app->height}, &app->orbit);
    inspector_say(self, "%c is up", app->orbit.is_z_up ? 'z' : 'y');
}

static void play(inspector *self, int which)
{
    if (which == PLAYING) {
        playback_toggle(self);
    } else {
        playback_next(self);
    }
}

static void frame_selection(inspector *self, int unused)
{
    (void)unused;
    const octo_box bounds = document_selection_bounds(self->document);
    document_frame(&bounds, &(octo_rect){0, 0, self->app->width, self->app->height}, &self->app->orbit);
    inspector_say(self, "framed the %s", self->document->selected_count > 0 ? "selection" : "model");
}

/* Hides the selection, or shows everything. */
static void set_visible(inspector *self, int is_visible)
{
    document *open = self->document;
    size_t count = 0;
    for (size_t i = 0; i < open->model.part_count; i++) {
        const octo_object part = open->model.parts[i];
        if (is_visible ? !octo_object_is_visible(open->scene, part) : document_is_selected(open, part)) {
            must(octo_object_set_visible(open->scene, part, is_visible));
            document_select(open, part, false);
            count++;
        }
    }
    moves_follow_selection(self);
    inspector_say(self, "%s %zu part%s", is_visible ? "showed" : "hid", count, count == 1 ? "" : "s");
}

static void step_history(inspector *self, int is_forward)
{
    const size_t count = is_forward ? document_redo(self->document) : document_undo(self->document);
    if (count == 0) {
        inspector_say(self, "nothing to %s", is_forward ? "redo" : "undo");
    } else {
        inspector_say(self, "%s a move of %zu part%s", is_forward ? "redid" : "undid", count, count == 1 ? "" : "s");
    }
}

static void select_all(inspector *self, int is_selected)
{
    document_select_all(self->document, is_selected);
    tools_announce_selection(self);
}

static void back_out(inspector *self, int unused)
{
    (void)unused;
    if (self->loading->thread) {
        loading_cancel(self->loading);
    } else if (self->shows_help) {
        flip(self, HELP);
    } else if (self->outline.is_pressed) {
        must(octo_manager_cancel_all(self->manager));
    } else if (self->tool != TOOL_SELECT) {
        use_tool(self, TOOL_SELECT);
    } else {
        select_all(self, false);
    }
}

const command commands[] = {
    {"Select", "S", "select tool: a drag orbits", SDLK_s, false, false, use_tool, uses_tool, TOOL_SELECT},
    {"Marquee", "B", "a drag selects in a rectangle", SDLK_b, false, false, use_tool, uses_tool, TOOL_MARQUEE},
    {"Lasso", "L", "a drag selects in an outline", SDLK_l, false, false, use_tool, uses_tool, TOOL_LASSO},
    {"Measure", "M", "two clicks give a distance", SDLK_m, false, false, use_tool, uses_tool, TOOL_MEASURE},
    {"Visible only", "I", "drags select only what shows", SDLK_i, false, false, flip, is_switched_on, VISIBLE_ONLY},
    {"Move", "W", "the gizmo moves", SDLK_w, false, true, use_handles, uses_handles, OCTO_GIZMO_MOVE},
    {"Turn", "E", "the gizmo turns", SDLK_e, false, false, use_handles, uses_handles, OCTO_GIZMO_TURN},
    {"Scale", "R", "the gizmo scales", SDLK_r, false, false, use_handles, uses_handles, OCTO_GIZMO_SCALE},
    {"Local axes", "X", "the part's axes, or the world's", SDLK_x, false, false, flip, is_switched_on, LOCAL},
    {"Snap", "V", "snap measures, moves, turns and scales", SDLK_v, false, true, flip, is_switched_on, SNAPPING},
    {"Section", "C", "cut across x, y, z, or not at all", SDLK_c, false, false, next_section, is_switched_on, SECTION},
    {NULL, "Down", "slide the section down its axis", SDLK_DOWN, false, false, slide_section, NULL, -1},
    {NULL, "Up", "slide the section up its axis", SDLK_UP, false, false, slide_section, NULL, 1},
    {"Orthographic", "O", "orthographic or perspective", SDLK_o, false, false, flip, is_switched_on, ORTHOGRAPHIC},
    {"Z up", "Z", "z points up, or y does", SDLK_z, false, false, switch_up_axis, is_switched_on, Z_UP},
    {"Play", "Space", "play or pause the animation", SDLK_SPACE, false, false, play, is_switched_on, PLAYING},
    {NULL, "N", "the next animation, then the rest pose", SDLK_n, false, false, play, NULL, 0},
    {NULL, "Left", "step the animation back", SDLK_LEFT, false, false, playback_step, NULL, -1},
    {NULL, "Right", "step the animation on", SDLK_RIGHT, false, false, playback_step, NULL, 1},
    {"Boxes", "1", "pick by each part's box", SDLK_1, false, true, use_method, uses_method, METHOD_BOXES},
    {"Triangles", "2", "pick by triangles", SDLK_2, false, false, use_method, uses_method, METHOD_TRIANGLES},
    {"GPU", "3", "pick with the rasteriser", SDLK_3, false, false, use_method, uses_method, METHOD_GPU},
    {"Frame", "F", "frame the selection, or everything", SDLK_f, false, true, frame_selection, NULL, 0},
    {"Hide", "H", "hide the selection", SDLK_h, false, false, set_visible, NULL, false},
    {"Show all", "U", "show what is hidden", SDLK_u, false, false, set_visible, NULL, true},
    {"Undo", "Ctrl+Z", "undo a move", SDLK_z, true, false, step_history, NULL, false},
    {"Redo", "Ctrl+Y", "redo a move", SDLK_y, true, false, step_history, NULL, true},
    {NULL, "Ctrl+A", "select everything", SDLK_a, true, false, select_all, NULL, true},
    {NULL, "Esc", "cancel a load, drag, tool or selection", SDLK_ESCAPE, false, false, back_out, NULL, 0},
    {"Help", "F1", "show or hide the help", SDLK_F1, false, true, flip, is_switched_on, HELP},
};
const size_t command_count = COUNT_OF(commands);

const hint gestures[] = {
    {"Click", "select; again, the part behind"},
    {"Shift+click", "add to the selection, or take away"},
    {"Shift+drag", "add with a marquee or lasso"},
    {"Ctrl", "with either: only what is enclosed"},
    {"Drag a handle", "transform the selection, or the cut"},
    {"Drag", "orbit; the right button always does"},
    {"Middle drag", "pan"},
    {"Wheel", "zoom"},
    {"Drop a file", "open it"},
    {"F12", "save a screenshot"},
    {"Ctrl+Q", "quit"},
};
const size_t gesture_count = COUNT_OF(gestures);

/* A drag depends on the selection and the history, so it has to end before they change. */
void commands_run(inspector *self, const command *chosen)
{
    const bool is_dragging = octo_manager_is_dragged(self->manager, self->gizmo) ||
                             octo_manager_is_dragged(self->manager, self->section_gizmo);
    if (!is_dragging || chosen->run == flip) {
        chosen->run(self, chosen->argument);
        demo_aim(self->app);
        moves_configure(self);
    }
}

void commands_handle_key(inspector *self, const SDL_KeyboardEvent *event)
{
    const bool has_control = event->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    for (size_t i = 0; i < command_count; i++) {
        const command *each = &commands[i];
        const bool may_repeat = each->run == slide_section || each->run == step_history || each->run == playback_step;
        if (each->key == event->keysym.sym && each->needs_control == has_control && (may_repeat || !event->repeat)) {
            commands_run(self, each);
        }
    }
}

void commands_print_help(void)
{
    printf("\nIn the window:\n");
    for (size_t i = 0; i < gesture_count; i++) {
        printf("  %-23s %s\n", gestures[i].gesture, gestures[i].effect);
    }
    for (size_t i = 0; i < command_count; i++) {
        printf("  %-23s %s\n", commands[i].key_name, commands[i].help);
    }
}
