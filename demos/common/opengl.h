/* OpenGL 3.3, the demos' shader programs, and a few shorthands. */
#ifndef DEMOS_COMMON_OPENGL_H
#define DEMOS_COMMON_OPENGL_H

#include "common/basics.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

typedef enum program {
    PROGRAM_BACKDROP,
    PROGRAM_BLUR,
    PROGRAM_COMPOSE,
    PROGRAM_GLOW,
    PROGRAM_IDS,
    PROGRAM_LINE,
    PROGRAM_OCCLUSION,
    PROGRAM_OVERLAY,
    PROGRAM_SILHOUETTE,
    PROGRAM_SURFACE,
    PROGRAM_COUNT
} program;

GLuint gl_link(program which);

/* These set uniforms of the program in use, and ignore names that it lacks. */
GLint gl_uniform(const char *name);
void gl_set_matrix(const char *name, mat4s matrix);
void gl_set_linear_color(const char *name, color value, float intensity);
void gl_set_texture(const char *name, GLint unit, GLuint texture);

/* A clamped texture, left bound. `pixels` may be NULL. */
GLuint gl_create_texture(GLint format, int width, int height, const void *pixels);

/* Points an attribute at floats in the bound array buffer. */
void gl_set_attribute(GLuint location, GLint floats, size_t stride, size_t offset);

void gl_switch(GLenum capability, bool is_on);

#endif
