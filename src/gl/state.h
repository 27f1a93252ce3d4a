/* All the OpenGL state that can change what the pass draws or reads. */
#ifndef OCTO_GL_STATE_H
#define OCTO_GL_STATE_H

#include "gl/functions.h"

enum { OCTO_GL_TEXTURE_UNITS = 2, OCTO_GL_PIXEL_STORES = 11 };

typedef struct octo_gl_state {
    uint32_t enabled; /* A bit for each entry of the table of switches. */
    GLint pixel_stores[OCTO_GL_PIXEL_STORES];
    GLuint draw_framebuffer, read_framebuffer, renderbuffer;
    GLuint program, vertex_array, array_buffer, pack_buffer, unpack_buffer;
    GLuint textures[OCTO_GL_TEXTURE_UNITS], samplers[OCTO_GL_TEXTURE_UNITS];
    GLenum active_texture, depth_function, cull_face, front_face, clip_origin, clip_depth;
    GLint polygon_modes[2]; /* Of front and back faces, which differ only in a compatibility profile. */
    GLfloat viewport[4];
    GLint scissor[4];
    GLdouble depth_range[2];
    GLboolean color_mask[4], depth_mask, is_blending, is_scissoring;
} octo_gl_state;

/* Saves the app's state, and sets a plain one: depth-tested, unblended, and with `framebuffer` bound. */
void octo_gl_enter_state(const octo_gl_functions *gl, GLuint framebuffer, octo_gl_state *saved);

void octo_gl_set_state(const octo_gl_functions *gl, const octo_gl_state *state);

/* Sets the viewport and the scissor box. Of an array of them, it changes only the first. */
void octo_gl_set_viewport(const octo_gl_functions *gl, const GLfloat viewport[4], const GLint scissor[4]);

GLuint octo_gl_get_unsigned(const octo_gl_functions *gl, GLenum name);

#endif
