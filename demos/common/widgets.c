#include "common/widgets.h"

text_style widget_style(float size, uint32_t ink)
{
    return (text_style){.size = size, .color = rgb(ink)};
}

void widget_panel(overlay *canvas, octo_rect box)
{
    overlay_box(canvas, box, 9.0f, rgba(PANEL, 0.86f));
}

void widget_tooltip(overlay *canvas, const float at[2], const float window[2], const char *title, const char *detail)
{
    const text_style heading = {.size = 14.0f, .color = rgb(INK), .is_bold = true, .max_width = 380.0f};
    const text_style small = widget_style(12.0f, FAINT_INK);
    const float text_width =
        fmaxf(overlay_measure(canvas, heading, title), detail ? overlay_measure(canvas, small, detail) : 0.0f);
    octo_rect box = {at[0] + 20.0f, at[1] + 20.0f, text_width + 24.0f, detail ? 50.0f : 32.0f};
    box.x = fmaxf(fminf(box.x, window[0] - box.width - 4.0f), 4.0f);
    box.y = box.y + box.height < window[1] ? box.y : at[1] - box.height - 8.0f;
    widget_panel(canvas, box);
    (void)overlay_text(canvas, box.x + 12.0f, box.y + 16.0f, heading, title);
    if (detail) {
        (void)overlay_text(canvas, box.x + 12.0f, box.y + 35.0f, small, detail);
    }
}

void widget_hints(overlay *canvas, float x, float y, const hint *hints, size_t count)
{
    const text_style gesture = {.size = 12.0f, .color = rgb(INK), .is_bold = true};
    const text_style effect = widget_style(12.0f, FAINT_INK);
    const float space = 6.0f;
    const float gap = 20.0f;
    float width = gap;
    for (size_t i = 0; i < count; i++) {
        width += overlay_measure(canvas, gesture, hints[i].gesture) + space +
                 overlay_measure(canvas, effect, hints[i].effect) + gap;
    }
    float pen = x - 0.5f * width;
    widget_panel(canvas, (octo_rect){pen, y - 16.0f, width, 32.0f});
    for (size_t i = 0; i < count; i++) {
        pen += gap + overlay_text(canvas, pen + gap, y, gesture, hints[i].gesture);
        pen += space + overlay_text(canvas, pen + space, y, effect, hints[i].effect);
    }
}

/* The arrow is filled with a fan of strokes from its tip, and those strokes made wider are its outline. */
static void fill_arrow(overlay *canvas, const float tip[2], float width, color fill)
{
    static const float back_edge[][2] = {{0.0f, 19.0f}, {5.2f, 14.2f}, {13.4f, 13.4f}};
    for (int i = 0; i <= 16; i++) {
        const float *from = back_edge[i <= 8 ? 0 : 2];
        const float amount = (float)(i <= 8 ? i : 16 - i) / 8.0f;
        const float end[2] = {tip[0] + glm_lerp(from[0], back_edge[1][0], amount),
                              tip[1] + glm_lerp(from[1], back_edge[1][1], amount)};
        overlay_line(canvas, tip, end, width, fill);
    }
    overlay_line(canvas, (const float[2]){tip[0] + 4.0f, tip[1] + 10.0f},
                 (const float[2]){tip[0] + 8.6f, tip[1] + 21.0f}, width + 2.0f, fill);
}

void widget_cursor(overlay *canvas, const float tip[2])
{
    fill_arrow(canvas, tip, 4.2f, rgb(PANEL));
    fill_arrow(canvas, tip, 1.6f, rgb(0xffffff));
}

const char *widget_number(size_t number, char text[32])
{
    char digits[24];
    const int count = snprintf(digits, sizeof digits, "%zu", number);
    char *next = text;
    for (int i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0) {
            *next++ = ',';
        }
        *next++ = digits[i];
    }
    *next = '\0';
    return text;
}
