/* The interface around the model. It takes the pointer from the scene as any GUI library would. */
#include "inspector/commands.h"

#include "model/plain_text.h"

enum { TOOLBAR_WIDTH = 148, BUTTON_HEIGHT = 25, GROUP_GAP = 10, PADDING = 6, HELP_ROW = 22 };

/* With `index` past the last command, the place just under the last button. */
static octo_rect button_place(const inspector *self, size_t index)
{
    const float squeeze = glm_clamp((self->app->height - 80.0f) / 645.0f, 0.56f, 1.0f);
    float y = 0.0f;
    for (size_t i = 0; i <= index && i < command_count; i++) {
        y += commands[i].starts_group ? GROUP_GAP : 0.0f;
        y += i < index && commands[i].label ? BUTTON_HEIGHT : 0.0f;
    }
    return (octo_rect){MARGIN + PADDING, MARGIN + PADDING + squeeze * y, TOOLBAR_WIDTH - 2 * PADDING,
                       squeeze * BUTTON_HEIGHT};
}

static octo_rect toolbar_place(const inspector *self)
{
    return (octo_rect){MARGIN, MARGIN, TOOLBAR_WIDTH, button_place(self, command_count).y + PADDING - MARGIN};
}

static bool holds(octo_rect box, float x, float y)
{
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

bool panels_handle(inspector *self, const SDL_Event *event)
{
    const bool is_press = event->type == SDL_MOUSEBUTTONDOWN;
    if (!is_press && event->type != SDL_MOUSEMOTION) {
        return false;
    }
    const float x = (float)(is_press ? event->button.x : event->motion.x);
    const float y = (float)(is_press ? event->button.y : event->motion.y);
    const bool is_on_toolbar = holds(toolbar_place(self), x, y);
    const bool is_over = is_on_toolbar || self->shows_help;
    if (is_press && !is_on_toolbar) {
        self->shows_help = false;
    }
    must(octo_manager_set_gui_has_pointer(self->manager, is_over));
    for (size_t i = 0; is_press && event->button.button == SDL_BUTTON_LEFT && i < command_count; i++) {
        if (commands[i].label && holds(button_place(self, i), x, y)) {
            commands_run(self, &commands[i]);
        }
    }
    return is_over && is_press;
}

static void draw_toolbar(const inspector *self)
{
    overlay *canvas = self->app->overlay;
    widget_panel(canvas, toolbar_place(self));
    for (size_t i = 0; i < command_count; i++) {
        const command *each = &commands[i];
        if (!each->label) {
            continue;
        }
        const octo_rect box = button_place(self, i);
        const bool is_on = each->is_on && each->is_on(self, each->argument);
        if (is_on || holds(box, self->app->pointer[0], self->app->pointer[1])) {
            overlay_box(canvas, (octo_rect){box.x, box.y + 1.0f, box.width, box.height - 2.0f}, 5.0f,
                        is_on ? rgba(ACCENT, 0.22f) : rgba(INK, 0.1f));
        }
        const float middle = box.y + 0.5f * box.height;
        const text_style key = {.size = 11.0f, .color = rgba(FAINT_INK, 0.8f), .anchor = 1.0f};
        (void)overlay_text(canvas, box.x + 9.0f, middle, widget_style(13.0f, is_on ? ACCENT : INK), each->label);
        (void)overlay_text(canvas, box.x + box.width - 9.0f, middle, key, each->key_name);
    }
}

static void draw_status(const inspector *self)
{
    const demo *app = self->app;
    const document *open = self->document;
    const float middle = app->height - 0.5f * STATUS_HEIGHT;
    overlay_box(app->overlay, (octo_rect){-2.0f, app->height - STATUS_HEIGHT, app->width + 4.0f, STATUS_HEIGHT + 2.0f},
                0.0f, rgba(PANEL, 0.92f));
    float right = app->width - MARGIN;
    if (open->model.part_count > 0) {
        char parts[32];
        char primitives[32];
        text_style style = {.size = 12.0f, .color = rgb(FAINT_INK), .anchor = 1.0f};
        right -= overlay_printf(app->overlay, right, middle, style, "parts %s   primitives %s",
                                widget_number(open->model.part_count, parts),
                                widget_number(open->model.primitive_count, primitives));
        style = (text_style){12.0f, rgb(INK), true, 1.0f, 0.25f * app->width};
        right -= MARGIN + overlay_text(app->overlay, right - MARGIN, middle, style,
                                       octo_object_name(open->scene, open->model.root));
    }
    const text_style notice = {.size = 13.0f,
                               .color = rgb(self->is_notice_bad ? 0xff8d8d : INK),
                               .max_width = fmaxf(right - 2 * MARGIN, 1.0f)};
    (void)overlay_text(app->overlay, MARGIN, middle, notice, self->notice);
}

static size_t help_rows(void)
{
    return (gesture_count + command_count + 1) / 2;
}

static void draw_help_row(overlay *canvas, const octo_rect *panel, size_t number, hint row)
{
    const size_t rows = help_rows();
    const float x = panel->x + 112.0f + (number < rows ? 0.0f : 0.5f * panel->width - 10.0f);
    const float y = panel->y + 26.0f + (float)((number < rows ? number : number - rows) * HELP_ROW);
    (void)overlay_text(canvas, x, y, (text_style){12.0f, rgb(ACCENT), true, 1.0f, 0.0f}, row.gesture);
    (void)overlay_text(canvas, x + 12.0f, y, widget_style(12.0f, INK), row.effect);
}

static void draw_help(const demo *app)
{
    const float height = 30.0f + (float)(help_rows() * HELP_ROW);
    const octo_rect panel = {fmaxf(0.5f * (app->width - 750.0f), 0.0f), 0.5f * (app->height - height), 750.0f, height};
    overlay_box(app->overlay, panel, 9.0f, rgba(PANEL, 0.97f));
    for (size_t i = 0; i < gesture_count; i++) {
        draw_help_row(app->overlay, &panel, i, gestures[i]);
    }
    for (size_t i = 0; i < command_count; i++) {
        draw_help_row(app->overlay, &panel, gesture_count + i, (hint){commands[i].key_name, commands[i].help});
    }
}

/* Assimp cannot say how far it is within a stage, so a light also runs along the bar. */
static void draw_progress(const demo *app, loading *load)
{
    const progress now = loading_progress(load);
    const octo_rect panel = {0.5f * app->width - 220.0f, 0.5f * app->height - 46.0f, 440.0f, 92.0f};
    const octo_rect track = {panel.x + 20.0f, panel.y + 64.0f, panel.width - 40.0f, 8.0f};
    const char *slash = strrchr(load->path, '/');
    char name[256];
    plain_text_copy(name, sizeof name, slash ? slash + 1 : load->path);
    widget_panel(app->overlay, panel);
    (void)overlay_text(app->overlay, track.x, panel.y + 22.0f, (text_style){14.0f, rgb(INK), true, 0.0f, track.width},
                       name);
    (void)overlay_text(app->overlay, track.x, panel.y + 45.0f, widget_style(12.0f, FAINT_INK), now.stage);
    overlay_box(app->overlay, track, 4.0f, rgba(INK, 0.15f));
    overlay_box(app->overlay, (octo_rect){track.x, track.y, glm_lerpc(8.0f, track.width, now.fraction), track.height},
                4.0f, rgb(ACCENT));
    const float swing = 0.5f - 0.5f * cosf(2.0f * GLM_PIf * (float)(SDL_GetTicks() % 2400) / 2400.0f);
    overlay_box(app->overlay, (octo_rect){track.x + swing * (track.width - 48.0f), track.y, 48.0f, track.height}, 4.0f,
                rgba(INK, 0.35f));
}

void panels_draw(inspector *self)
{
    const demo *app = self->app;
    draw_toolbar(self);
    draw_status(self);
    if (self->loading->thread) {
        draw_progress(app, self->loading);
    } else if (self->shows_help) {
        draw_help(app);
    } else if (self->document->model.part_count == 0) {
        (void)overlay_text(app->overlay, 0.5f * app->width, 0.5f * app->height,
                           (text_style){.size = 22.0f, .color = rgb(INK), .anchor = 0.5f}, "Drop a model file here");
    }
}
