#include "common/font.h"

#include <SDL.h>
#include <stb_truetype.h>

enum { ATLAS_SIDE = 2048 };

typedef struct face {
    unsigned char *file;
    stbtt_fontinfo info;
} face;

typedef struct cached_glyph {
    uint32_t character;
    float size;
    bool is_bold;
    glyph drawn;
} cached_glyph;

struct font {
    face regular, bold;
    GLuint atlas;
    int pen_x, pen_y, row_height;
    LIST_OF(cached_glyph) cache;
};

static bool load_face(face *loaded, const char *stem, const char *suffix)
{
    char path[256];
    (void)snprintf(path, sizeof path, "%s%s.ttf", stem, suffix);
    loaded->file = SDL_LoadFile(path, NULL);
    if (loaded->file && !stbtt_InitFont(&loaded->info, loaded->file, 0)) {
        SDL_free(loaded->file);
        loaded->file = NULL;
    }
    return loaded->file != NULL;
}

font *font_create(void)
{
    static const char *const stems[] = {
        "/usr/share/fonts/truetype/dejavu/DejaVuSans", "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans",
        "/usr/share/fonts/dejavu/DejaVuSans",          "/usr/share/fonts/TTF/DejaVuSans",
        "/usr/share/fonts/truetype/DejaVuSans",        "/usr/local/share/fonts/dejavu/DejaVuSans",
        "/System/Library/Fonts/Supplemental/Arial",
    };
    font *self = allocate(1, sizeof *self);
    self->atlas = gl_create_texture(GL_R8, ATLAS_SIDE, ATLAS_SIDE, NULL);
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        if (load_face(&self->regular, stems[i], "")) {
            (void)load_face(&self->bold, stems[i], "-Bold");
            return self;
        }
    }
    (void)fputs("warning: no text is drawn, as DejaVu Sans (package fonts-dejavu-core) is missing\n", stderr);
    return self;
}

void font_destroy(font *self)
{
    glDeleteTextures(1, &self->atlas);
    SDL_free(self->regular.file);
    SDL_free(self->bold.file);
    free(self->cache.items);
    free(self);
}

void font_make_room(font *self)
{
    if (self->pen_y > ATLAS_SIDE / 2) {
        self->pen_x = self->pen_y = self->row_height = 0;
        self->cache.count = 0;
    }
}

static octo_rect pack(font *self, const unsigned char *bitmap, int width, int height)
{
    if (self->pen_x + width > ATLAS_SIDE) {
        self->pen_y += self->row_height;
        self->pen_x = self->row_height = 0;
    }
    if (!bitmap || self->pen_y + height > ATLAS_SIDE) {
        return (octo_rect){0};
    }
    glBindTexture(GL_TEXTURE_2D, self->atlas);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, self->pen_x, self->pen_y, width, height, GL_RED, GL_UNSIGNED_BYTE, bitmap);
    const octo_rect place = {(float)self->pen_x, (float)self->pen_y, (float)width, (float)height};
    self->pen_x += width;
    self->row_height = height > self->row_height ? height : self->row_height;
    return place;
}

static glyph draw_glyph(font *self, const stbtt_fontinfo *info, int character, float size)
{
    const float scale = stbtt_ScaleForMappingEmToPixels(info, size);
    int width = 0;
    int height = 0;
    int offset[2] = {0};
    int advance = 0;
    stbtt_GetCodepointHMetrics(info, character, &advance, NULL);
    unsigned char *bitmap =
        stbtt_GetCodepointBitmap(info, scale, scale, character, &width, &height, &offset[0], &offset[1]);
    const glyph drawn = {
        pack(self, bitmap, width, height), {(float)offset[0], (float)offset[1]}, scale * (float)advance};
    stbtt_FreeBitmap(bitmap, NULL);
    return drawn;
}

glyph font_glyph(font *self, uint32_t character, float size, bool is_bold)
{
    const face *chosen = is_bold && self->bold.file ? &self->bold : &self->regular;
    if (!chosen->file) {
        return (glyph){0};
    }
    for (size_t i = 0; i < self->cache.count; i++) {
        const cached_glyph *cached = &self->cache.items[i];
        if (cached->character == character && cached->size == size && cached->is_bold == is_bold) {
            return cached->drawn;
        }
    }
    const glyph drawn = draw_glyph(self, &chosen->info, (int)character, size);
    list_add(&self->cache, ((cached_glyph){character, size, is_bold, drawn}));
    return drawn;
}

GLuint font_atlas(const font *self)
{
    return self->atlas;
}
