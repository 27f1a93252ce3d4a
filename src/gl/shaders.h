/* The pass's programs. */
#ifndef OCTO_GL_SHADERS_H
#define OCTO_GL_SHADERS_H

#include "gl/functions.h"

/* Texels in a row of a mask's texture. Each holds 32 of the mask's bits, so the largest fits any context. */
#define OCTO_GL_MASK_ROW 2048

/* The near plane, the far plane and the one for `max_distance` come before the section planes. */
#define OCTO_GL_CAMERA_PLANES 3
#define OCTO_GL_MOST_PLANES (OCTO_GL_CAMERA_PLANES + OCTO_MAX_SECTION_PLANES)

/* Vertex attributes. The three rows of an instance's matrix take a location each. */
enum { OCTO_GL_POSITION, OCTO_GL_EXTRA, OCTO_GL_LABELS, OCTO_GL_TO_CROP };

/* Texture units. */
enum { OCTO_GL_ALPHA_MASK, OCTO_GL_TILE_MASK };

/* A program, and the locations of its uniforms. */
typedef struct octo_gl_program {
    GLuint name;
    GLint frame, ranking, reach, planes, to_crop, labels, masks[2], mask_shapes[2];
} octo_gl_program;

typedef enum octo_gl_program_kind { OCTO_GL_SURFACES, OCTO_GL_BOXES, OCTO_GL_WIDE_LINES } octo_gl_program_kind;
enum { OCTO_GL_PROGRAM_KINDS = OCTO_GL_WIDE_LINES + 1 };

octo_status octo_gl_link_own_program(const octo_gl_functions *gl, octo_gl_program_kind kind, octo_gl_program *program);

/* As octo_gl_picker_create_program(). */
octo_status octo_gl_link_program(const octo_gl_functions *gl, const char *vertex_source, GLuint *program, char *log,
                                 size_t log_size);

octo_gl_program octo_gl_describe_program(const octo_gl_functions *gl, GLuint name);

#endif
