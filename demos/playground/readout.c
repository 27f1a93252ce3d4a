#include "playground/readout.h"

#include "common/widgets.h"

enum { PANEL_WIDTH = 216, ROW_HEIGHT = 21, PADDING = 14 };

octo_status readout_pick(const octo_pick_request *request, octo_hit *hit, void *user)
{
    if (request->options->at_rest) {
        return octo_default_picker(request, hit, NULL);
    }
    readout *latest = user;
    latest->work = (octo_query_stats){0};
    octo_pick_options options = *request->options;
    options.stats = &latest->work;
    octo_pick_request counted = *request;
    counted.options = &options;
    const uint64_t start = SDL_GetPerformanceCounter();
    const octo_status status = octo_default_picker(&counted, hit, NULL);
    latest->microseconds = 1e6 * (double)(SDL_GetPerformanceCounter() - start) / (double)SDL_GetPerformanceFrequency();
    return status;
}

static void draw_row(overlay *canvas, int row, const char *label, const char *value, uint32_t ink)
{
    const float y = (float)(MARGIN + 52 + row * ROW_HEIGHT);
    const text_style figure = {.size = 13.0f, .color = rgb(ink), .is_bold = true, .anchor = 1.0f};
    (void)overlay_text(canvas, MARGIN + PADDING, y, widget_style(13.0f, FAINT_INK), label);
    (void)overlay_text(canvas, MARGIN + PANEL_WIDTH - PADDING, y, figure, value);
}

static void draw_figures(demo *app, const readout *latest)
{
    overlay *canvas = app->overlay;
    octo_scene_stats scene;
    must(octo_scene_get_stats(octo_manager_scene(app->manager), &scene));
    widget_panel(canvas, (octo_rect){MARGIN, MARGIN, PANEL_WIDTH, 50 + 6 * ROW_HEIGHT});
    (void)overlay_text(canvas, MARGIN + PADDING, MARGIN + 23,
                       (text_style){.size = 18.0f, .color = rgb(INK), .is_bold = true}, "Octopick");
    char text[32];
    draw_row(canvas, 0, "Objects", widget_number(scene.objects, text), INK);
    draw_row(canvas, 1, "In view", widget_number(app->objects_drawn, text), INK);
    draw_row(canvas, 2, "Nodes visited", widget_number(latest->work.nodes_visited, text), INK);
    draw_row(canvas, 3, "Candidates", widget_number(latest->work.objects_tested, text), INK);
    draw_row(canvas, 4, "Triangles tested", widget_number(latest->work.triangles_tested, text), INK);
    (void)snprintf(text, sizeof text, "%.1f \u00b5s", latest->microseconds);
    draw_row(canvas, 5, "Pick time", text, ACCENT);
}

static void draw_events(demo *app)
{
    if (app->recent[DEMO_RECENT_LINES - 1][0] == '\0') {
        return;
    }
    const octo_rect panel = {app->width - MARGIN - 190, MARGIN, 190, 16 + DEMO_RECENT_LINES * ROW_HEIGHT};
    widget_panel(app->overlay, panel);
    for (int i = 0; i < DEMO_RECENT_LINES; i++) {
        const bool is_newest = i == DEMO_RECENT_LINES - 1;
        const text_style style = {.size = 13.0f,
                                  .color = is_newest ? rgb(ACCENT) : rgba(INK, 0.45f + 0.14f * (float)i),
                                  .max_width = panel.width - 2 * PADDING};
        (void)overlay_text(app->overlay, panel.x + PADDING, panel.y + (float)(18 + i * ROW_HEIGHT), style,
                           app->recent[i]);
    }
}

static void draw_hover(demo *app)
{
    octo_pointer_info mouse;
    must(octo_manager_get_pointer(app->manager, OCTO_POINTER_MOUSE, 0, &mouse));
    if (mouse.hit.outcome == OCTO_HIT && mouse.hovered != OCTO_NONE && mouse.buttons == 0) {
        char detail[64];
        if (mouse.hit.triangle == OCTO_NO_INDEX) {
            (void)snprintf(detail, sizeof detail, "collider, distance %.1f", mouse.hit.distance);
        } else {
            (void)snprintf(detail, sizeof detail, "triangle %u, distance %.1f", mouse.hit.triangle, mouse.hit.distance);
        }
        widget_tooltip(app->overlay, app->pointer, (const float[2]){app->width, app->height},
                       octo_object_name(octo_manager_scene(app->manager), mouse.hit.object), detail);
    }
}

void readout_draw(demo *app, const readout *latest)
{
    static const hint hints[] = {
        {"Click", "recolour"}, {"Drag", "move a shape, or orbit"}, {"Wheel", "zoom"}, {"O", "octree"}};
    draw_figures(app, latest);
    draw_events(app);
    widget_hints(app->overlay, 0.5f * app->width, app->height - 2 * MARGIN, hints, COUNT_OF(hints));
    draw_hover(app);
}
