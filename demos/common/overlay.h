/* Text and flat shapes over the picture. Positions and sizes are in points from the top left corner. */
#ifndef DEMOS_COMMON_OVERLAY_H
#define DEMOS_COMMON_OVERLAY_H

#include "common/basics.h"

typedef struct overlay overlay;

typedef struct text_style {
    float size;
    color color;
    bool is_bold;
    float anchor;    /* 0: x is the left end; 0.5: the middle; 1: the right end. */
    float max_width; /* Longer text ends in an ellipsis. 0: no limit. */
} text_style;

overlay *overlay_create(void);
void overlay_destroy(overlay *self);

void overlay_begin(overlay *self, float pixels_per_point);

void overlay_box(overlay *self, octo_rect box, float corner_radius, color fill);
void overlay_line(overlay *self, const float from[2], const float to[2], float width, color stroke);
void overlay_disc(overlay *self, const float centre[2], float radius, color fill);

/* The library's gizmo, as a camera sees it. */
void overlay_gizmo(overlay *self, const octo_manager *manager, octo_object gizmo, const octo_camera *camera);

/* One line of UTF-8, whose middle is at the height `y`. Both return its width. */
float overlay_text(overlay *self, float x, float y, text_style style, const char *text);
float overlay_printf(overlay *self, float x, float y, text_style style, const char *format, ...) PRINTF_LIKE(5);
float overlay_measure(overlay *self, text_style style, const char *text);

/* Draws all that was added since overlay_begin(), into a framebuffer of this many pixels. */
void overlay_draw(overlay *self, int width, int height);

#endif
