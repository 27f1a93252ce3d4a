/* The pieces of interface that the demos have in common. */
#ifndef DEMOS_COMMON_WIDGETS_H
#define DEMOS_COMMON_WIDGETS_H

#include "common/overlay.h"

enum { INK = 0xf4f6fb, FAINT_INK = 0xa9b3c9, ACCENT = 0x6cc4ff, PANEL = 0x131826, MARGIN = 16 };

typedef struct hint {
    const char *gesture;
    const char *effect;
} hint;

text_style widget_style(float size, uint32_t ink);

void widget_panel(overlay *canvas, octo_rect box);

/* A small panel beside a point, kept inside a window of this size. `detail` may be NULL. */
void widget_tooltip(overlay *canvas, const float at[2], const float window[2], const char *title, const char *detail);

/* One strip, centred on (x, y). */
void widget_hints(overlay *canvas, float x, float y, const hint *hints, size_t count);

/* An arrow, for pictures in which the system draws none. */
void widget_cursor(overlay *canvas, const float tip[2]);

/* Writes 12345 as "12,345", and returns `text`. */
const char *widget_number(size_t number, char text[32]);

#endif
