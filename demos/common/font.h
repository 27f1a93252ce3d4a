/* The system's DejaVu Sans, or a font like it, drawn by stb_truetype into an atlas as characters are needed. */
#ifndef DEMOS_COMMON_FONT_H
#define DEMOS_COMMON_FONT_H

#include "common/opengl.h"

typedef struct font font;

/* All in pixels. */
typedef struct glyph {
    octo_rect in_atlas;
    float offset[2]; /* From the pen, on the baseline, to the top left corner. */
    float advance;
} glyph;

/* With no font on the machine this warns, and every glyph is empty. */
font *font_create(void);
void font_destroy(font *self);

/* Empties the atlas if it is nearly full, so call it only between frames. */
void font_make_room(font *self);

glyph font_glyph(font *self, uint32_t character, float size, bool is_bold);
GLuint font_atlas(const font *self);

#endif
