#include "common/overlay.h"

#include "common/font.h"
#include "model/plain_text.h"

#include <stdarg.h>

enum { ELLIPSIS = 0x2026 };

typedef struct vertex {
    float pixel[2];
    float place[2]; /* From a box's centre, or in the atlas. */
    float half_size[2], corner_radius;
    color color;
} vertex;

struct overlay {
    font *font;
    GLuint program, vertex_array, buffer;
    float scale;
    LIST_OF(vertex) vertices;
};

static const float quad_corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};

overlay *overlay_create(void)
{
    overlay *self = allocate(1, sizeof *self);
    self->font = font_create();
    self->program = gl_link(PROGRAM_OVERLAY);
    glGenVertexArrays(1, &self->vertex_array);
    glBindVertexArray(self->vertex_array);
    glGenBuffers(1, &self->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    gl_set_attribute(0, 4, sizeof(vertex), offsetof(vertex, pixel));
    gl_set_attribute(1, 3, sizeof(vertex), offsetof(vertex, half_size));
    gl_set_attribute(2, 4, sizeof(vertex), offsetof(vertex, color));
    return self;
}

void overlay_destroy(overlay *self)
{
    font_destroy(self->font);
    glDeleteProgram(self->program);
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteBuffers(1, &self->buffer);
    free(self->vertices.items);
    free(self);
}

void overlay_begin(overlay *self, float pixels_per_point)
{
    self->scale = pixels_per_point;
    self->vertices.count = 0;
    font_make_room(self->font);
}

/* The quad is a pixel larger than the box all round, to hold its soft edge. */
static void add_turned_box(overlay *self, octo_rect around_centre, float angle, float corner_radius, color fill)
{
    const float half[2] = {0.5f * self->scale * around_centre.width, 0.5f * self->scale * around_centre.height};
    for (size_t i = 0; i < COUNT_OF(quad_corners); i++) {
        const float x = (2.0f * quad_corners[i][0] - 1.0f) * (half[0] + 1.0f);
        const float y = (2.0f * quad_corners[i][1] - 1.0f) * (half[1] + 1.0f);
        const vertex corner = {
            .pixel = {self->scale * around_centre.x + x * cosf(angle) - y * sinf(angle),
                      self->scale * around_centre.y + x * sinf(angle) + y * cosf(angle)},
            .place = {x, y},
            .half_size = {half[0], half[1]},
            .corner_radius = fmaxf(self->scale * corner_radius, 0.5f),
            .color = fill,
        };
        list_add(&self->vertices, corner);
    }
}

void overlay_box(overlay *self, octo_rect box, float corner_radius, color fill)
{
    const octo_rect centred = {box.x + 0.5f * box.width, box.y + 0.5f * box.height, box.width, box.height};
    add_turned_box(self, centred, 0.0f, corner_radius, fill);
}

void overlay_line(overlay *self, const float from[2], const float to[2], float width, color stroke)
{
    const float across = to[0] - from[0];
    const float down = to[1] - from[1];
    const octo_rect centred = {from[0] + 0.5f * across, from[1] + 0.5f * down, hypotf(across, down) + width, width};
    add_turned_box(self, centred, atan2f(down, across), 0.5f * width, stroke);
}

void overlay_disc(overlay *self, const float centre[2], float radius, color fill)
{
    overlay_line(self, centre, centre, 2.0f * radius, fill);
}

void overlay_gizmo(overlay *self, const octo_manager *manager, octo_object gizmo, const octo_camera *camera)
{
    octo_gizmo_vertex *corners = allocate(OCTO_MAX_GIZMO_VERTICES, sizeof *corners);
    size_t count = 0;
    must(octo_gizmo_get_triangles(manager, gizmo, camera, corners, OCTO_MAX_GIZMO_VERTICES, &count));
    for (size_t i = 0; i < count; i++) {
        /* Each corner counts as the middle of a box, so the shader adds no edge of its own. */
        const float *ink = corners[i].color;
        const vertex corner = {.pixel = {corners[i].pixel[0], corners[i].pixel[1]},
                               .half_size = {1.0f, 1.0f},
                               .corner_radius = 0.5f,
                               .color = {ink[0], ink[1], ink[2], ink[3]}};
        list_add(&self->vertices, corner);
    }
    free(corners);
}

static void add_glyph(overlay *self, const glyph *drawn, const float pen[2], color ink)
{
    for (size_t i = 0; i < COUNT_OF(quad_corners); i++) {
        const float x = quad_corners[i][0] * drawn->in_atlas.width;
        const float y = quad_corners[i][1] * drawn->in_atlas.height;
        const vertex corner = {
            .pixel = {roundf(pen[0]) + drawn->offset[0] + x, roundf(pen[1]) + drawn->offset[1] + y},
            .place = {drawn->in_atlas.x + x, drawn->in_atlas.y + y},
            .corner_radius = -1.0f,
            .color = ink,
        };
        list_add(&self->vertices, corner);
    }
}

/* Returns the width in points, and only measures if `start` is NULL. */
static float lay_out(overlay *self, const float *start, text_style style, const char *text)
{
    const float size = self->scale * style.size;
    const float limit = style.max_width > 0.0f ? self->scale * style.max_width - 2.0f * size : INFINITY;
    float width = 0.0f;
    for (bool is_cut = false; *text && !is_cut;) {
        const uint32_t character = plain_text_next(&text);
        is_cut = width > limit && *text;
        const glyph drawn = font_glyph(self->font, is_cut ? ELLIPSIS : character, size, style.is_bold);
        if (start) {
            add_glyph(self, &drawn, (const float[2]){start[0] + width, start[1]}, style.color);
        }
        width += drawn.advance;
    }
    return width / self->scale;
}

float overlay_measure(overlay *self, text_style style, const char *text)
{
    return lay_out(self, NULL, style, text);
}

float overlay_text(overlay *self, float x, float y, text_style style, const char *text)
{
    const float left = x - style.anchor * overlay_measure(self, style, text);
    const float baseline = y + 0.36f * style.size;
    return lay_out(self, (const float[2]){self->scale * left, self->scale * baseline}, style, text);
}

float overlay_printf(overlay *self, float x, float y, text_style style, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return overlay_text(self, x, y, style, text);
}

void overlay_draw(overlay *self, int width, int height)
{
    glViewport(0, 0, width, height);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(self->program);
    glUniform2f(gl_uniform("size"), (float)width, (float)height);
    gl_set_texture("image", 0, font_atlas(self->font));
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(self->vertices.count * sizeof(vertex)), self->vertices.items,
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)self->vertices.count);
    glDisable(GL_BLEND);
}
