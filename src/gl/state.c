#include "gl/state.h"

#include "base/strict_math.h"

/* The core profile's header lacks these. */
enum {
    POLYGON_STIPPLE = 0x0B42,
    PACK_INVERT_MESA = 0x8758,
    DEPTH_BOUNDS_TEST_EXT = 0x8890,
    PACK_REVERSE_ROW_ORDER_ANGLE = 0x93A4
};

typedef struct setting {
    GLenum name;
    unsigned features; /* that a context needs to have it */
    GLint plain;       /* its value in the pass */
} setting;

/* The stencil test and dithering are missing since the target has no stencil and holds integers. */
static const setting switches[] = {
    {GL_DEPTH_TEST, 0, GL_TRUE},
    {GL_CULL_FACE, 0, GL_FALSE},
    {GL_POLYGON_OFFSET_FILL, 0, GL_FALSE},
    {GL_RASTERIZER_DISCARD, 0, GL_FALSE},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, 0, GL_FALSE},
    {GL_SAMPLE_COVERAGE, 0, GL_FALSE},
    {GL_MULTISAMPLE, OCTO_GL_DESKTOP, GL_FALSE},
    {GL_COLOR_LOGIC_OP, OCTO_GL_DESKTOP, GL_FALSE},
    {GL_POLYGON_SMOOTH, OCTO_GL_DESKTOP, GL_FALSE},
    {POLYGON_STIPPLE, OCTO_GL_COMPATIBILITY, GL_FALSE},
    {DEPTH_BOUNDS_TEST_EXT, OCTO_GL_DEPTH_BOUNDS, GL_FALSE},
    {GL_CONSERVATIVE_RASTERIZATION_NV, OCTO_GL_CONSERVATIVE_NV, GL_FALSE},
    {GL_CONSERVATIVE_RASTERIZATION_INTEL, OCTO_GL_CONSERVATIVE_INTEL, GL_FALSE},
    {GL_DEPTH_CLAMP, OCTO_GL_DEPTH_CLAMP, GL_FALSE},
    {GL_CLIP_DISTANCE0, OCTO_GL_CLIP_DISTANCES, GL_FALSE},
    {GL_CLIP_DISTANCE1, OCTO_GL_CLIP_DISTANCES, GL_FALSE},
    {GL_CLIP_DISTANCE2, OCTO_GL_CLIP_DISTANCES, GL_FALSE},
    {GL_CLIP_DISTANCE3, OCTO_GL_CLIP_DISTANCES, GL_FALSE},
    {GL_CLIP_DISTANCE4, OCTO_GL_CLIP_DISTANCES, GL_FALSE},
    {GL_CLIP_DISTANCE5, OCTO_GL_CLIP_DISTANCES, GL_FALSE},
    {GL_CLIP_DISTANCE6, OCTO_GL_CLIP_DISTANCES, GL_FALSE},
    {GL_CLIP_DISTANCE7, OCTO_GL_CLIP_DISTANCES, GL_FALSE},
};
enum { SWITCH_COUNT = sizeof switches / sizeof switches[0] };

static const setting pixel_stores[OCTO_GL_PIXEL_STORES] = {
    {GL_PACK_ALIGNMENT, 0, 4},
    {GL_PACK_ROW_LENGTH, 0, 0},
    {GL_PACK_SKIP_PIXELS, 0, 0},
    {GL_PACK_SKIP_ROWS, 0, 0},
    {GL_PACK_SWAP_BYTES, OCTO_GL_DESKTOP, GL_FALSE},
    {PACK_INVERT_MESA, OCTO_GL_PACK_INVERT, GL_FALSE},
    {PACK_REVERSE_ROW_ORDER_ANGLE, OCTO_GL_PACK_REVERSE, GL_FALSE},
    {GL_UNPACK_ALIGNMENT, 0, 4},
    {GL_UNPACK_ROW_LENGTH, 0, 0},
    {GL_UNPACK_SKIP_PIXELS, 0, 0},
    {GL_UNPACK_SKIP_ROWS, 0, 0},
};

GLuint octo_gl_get_unsigned(const octo_gl_functions *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return (GLuint)value;
}

static void save_bindings(const octo_gl_functions *gl, octo_gl_state *state)
{
    state->draw_framebuffer = octo_gl_get_unsigned(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    state->read_framebuffer = octo_gl_get_unsigned(gl, GL_READ_FRAMEBUFFER_BINDING);
    state->renderbuffer = octo_gl_get_unsigned(gl, GL_RENDERBUFFER_BINDING);
    state->program = octo_gl_get_unsigned(gl, GL_CURRENT_PROGRAM);
    state->vertex_array = octo_gl_get_unsigned(gl, GL_VERTEX_ARRAY_BINDING);
    state->array_buffer = octo_gl_get_unsigned(gl, GL_ARRAY_BUFFER_BINDING);
    state->pack_buffer = octo_gl_get_unsigned(gl, GL_PIXEL_PACK_BUFFER_BINDING);
    state->unpack_buffer = octo_gl_get_unsigned(gl, GL_PIXEL_UNPACK_BUFFER_BINDING);
    state->active_texture = octo_gl_get_unsigned(gl, GL_ACTIVE_TEXTURE);
    for (GLuint unit = 0; unit < OCTO_GL_TEXTURE_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        state->textures[unit] = octo_gl_get_unsigned(gl, GL_TEXTURE_BINDING_2D);
        state->samplers[unit] = octo_gl_get_unsigned(gl, GL_SAMPLER_BINDING);
    }
}

static void set_bindings(const octo_gl_functions *gl, const octo_gl_state *state)
{
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, state->draw_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, state->read_framebuffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, state->renderbuffer);
    /* A program that the app deleted while it was in use is gone by now. */
    gl->UseProgram(gl->IsProgram(state->program) ? state->program : 0);
    gl->BindVertexArray(state->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, state->array_buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, state->pack_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, state->unpack_buffer);
    for (GLuint unit = 0; unit < OCTO_GL_TEXTURE_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, state->textures[unit]);
        gl->BindSampler(unit, state->samplers[unit]);
    }
    gl->ActiveTexture(state->active_texture);
}

static void save_tables(const octo_gl_functions *gl, octo_gl_state *state)
{
    for (size_t i = 0; i < SWITCH_COUNT; i++) {
        if (octo_gl_has(gl, switches[i].features) && gl->IsEnabled(switches[i].name)) {
            state->enabled |= 1u << i;
        }
    }
    for (size_t i = 0; i < OCTO_GL_PIXEL_STORES; i++) {
        if (octo_gl_has(gl, pixel_stores[i].features)) {
            gl->GetIntegerv(pixel_stores[i].name, &state->pixel_stores[i]);
        }
    }
}

static void set_tables(const octo_gl_functions *gl, const octo_gl_state *state)
{
    for (size_t i = 0; i < SWITCH_COUNT; i++) {
        if (octo_gl_has(gl, switches[i].features)) {
            (state->enabled >> i & 1u ? gl->Enable : gl->Disable)(switches[i].name);
        }
    }
    for (size_t i = 0; i < OCTO_GL_PIXEL_STORES; i++) {
        if (octo_gl_has(gl, pixel_stores[i].features)) {
            gl->PixelStorei(pixel_stores[i].name, state->pixel_stores[i]);
        }
    }
}

/* A query without an index reads the first viewport, but a call without one would set them all. */
static void save_first_viewport(const octo_gl_functions *gl, octo_gl_state *state)
{
    gl->GetFloatv(GL_VIEWPORT, state->viewport);
    gl->GetIntegerv(GL_SCISSOR_BOX, state->scissor);
    state->is_scissoring = gl->IsEnabled(GL_SCISSOR_TEST);
    if (octo_gl_has(gl, OCTO_GL_DESKTOP)) {
        gl->GetDoublev(GL_DEPTH_RANGE, state->depth_range);
    } else {
        GLfloat range[2] = {0};
        gl->GetFloatv(GL_DEPTH_RANGE, range);
        state->depth_range[0] = range[0];
        state->depth_range[1] = range[1];
    }
}

void octo_gl_set_viewport(const octo_gl_functions *gl, const GLfloat viewport[4], const GLint scissor[4])
{
    if (octo_gl_has(gl, OCTO_GL_PER_VIEWPORT)) {
        gl->ViewportIndexedfv(0, viewport);
        gl->ScissorIndexedv(0, scissor);
    } else {
        gl->Viewport((GLint)viewport[0], (GLint)viewport[1], (GLsizei)viewport[2], (GLsizei)viewport[3]);
        gl->Scissor(scissor[0], scissor[1], scissor[2], scissor[3]);
    }
}

static void set_first_viewport(const octo_gl_functions *gl, const octo_gl_state *state)
{
    const GLdouble *range = state->depth_range;
    octo_gl_set_viewport(gl, state->viewport, state->scissor);
    if (octo_gl_has(gl, OCTO_GL_PER_VIEWPORT)) {
        (state->is_scissoring ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, 0);
    } else {
        (state->is_scissoring ? gl->Enable : gl->Disable)(GL_SCISSOR_TEST);
    }
    if (octo_gl_has(gl, OCTO_GL_PER_VIEWPORT | OCTO_GL_DESKTOP)) {
        gl->DepthRangeIndexed(0, range[0], range[1]);
    } else if (octo_gl_has(gl, OCTO_GL_PER_VIEWPORT)) {
        gl->DepthRangeIndexedf(0, (GLfloat)range[0], (GLfloat)range[1]);
    } else if (octo_gl_has(gl, OCTO_GL_DESKTOP)) {
        gl->DepthRange(range[0], range[1]);
    } else {
        gl->DepthRangef((GLfloat)range[0], (GLfloat)range[1]);
    }
}

static void save_rasteriser(const octo_gl_functions *gl, octo_gl_state *state)
{
    state->cull_face = octo_gl_get_unsigned(gl, GL_CULL_FACE_MODE);
    state->front_face = octo_gl_get_unsigned(gl, GL_FRONT_FACE);
    if (octo_gl_has(gl, OCTO_GL_DESKTOP)) {
        gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_modes);
    }
    if (octo_gl_has(gl, OCTO_GL_CLIP_CONTROL)) {
        state->clip_origin = octo_gl_get_unsigned(gl, GL_CLIP_ORIGIN);
        state->clip_depth = octo_gl_get_unsigned(gl, GL_CLIP_DEPTH_MODE);
    }
}

static void set_rasteriser(const octo_gl_functions *gl, const octo_gl_state *state)
{
    gl->CullFace(state->cull_face);
    gl->FrontFace(state->front_face);
    if (octo_gl_has(gl, OCTO_GL_DESKTOP)) {
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_modes[0]);
    }
    if (octo_gl_has(gl, OCTO_GL_COMPATIBILITY)) {
        gl->PolygonMode(GL_BACK, (GLenum)state->polygon_modes[1]);
    }
    if (octo_gl_has(gl, OCTO_GL_CLIP_CONTROL)) {
        gl->ClipControl(state->clip_origin, state->clip_depth);
    }
}

static void save_output(const octo_gl_functions *gl, octo_gl_state *state)
{
    state->depth_function = octo_gl_get_unsigned(gl, GL_DEPTH_FUNC);
    state->is_blending = gl->IsEnabled(GL_BLEND);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, state->color_mask);
}

/* A query without an index reads draw buffer 0, so the other buffers are left as they are. */
static void set_output(const octo_gl_functions *gl, const octo_gl_state *state)
{
    const GLboolean *mask = state->color_mask;
    gl->DepthFunc(state->depth_function);
    gl->DepthMask(state->depth_mask);
    if (octo_gl_has(gl, OCTO_GL_PER_BUFFER)) {
        gl->ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
        (state->is_blending ? gl->Enablei : gl->Disablei)(GL_BLEND, 0);
    } else {
        gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
        (state->is_blending ? gl->Enable : gl->Disable)(GL_BLEND);
    }
}

void octo_gl_set_state(const octo_gl_functions *gl, const octo_gl_state *state)
{
    set_bindings(gl, state);
    set_tables(gl, state);
    set_first_viewport(gl, state);
    set_rasteriser(gl, state);
    set_output(gl, state);
}

static octo_gl_state plain_state(GLuint framebuffer)
{
    octo_gl_state state = {
        .draw_framebuffer = framebuffer,
        .read_framebuffer = framebuffer,
        .active_texture = GL_TEXTURE0,
        .depth_function = GL_LESS,
        .cull_face = GL_BACK,
        .front_face = GL_CCW,
        .polygon_modes = {GL_FILL, GL_FILL},
        .clip_origin = GL_LOWER_LEFT,
        .clip_depth = GL_ZERO_TO_ONE,
        .depth_range = {0, 1},
        .color_mask = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE},
        .depth_mask = GL_TRUE,
        .is_scissoring = GL_TRUE,
    };
    for (size_t i = 0; i < SWITCH_COUNT; i++) {
        state.enabled |= (uint32_t)switches[i].plain << i;
    }
    for (size_t i = 0; i < OCTO_GL_PIXEL_STORES; i++) {
        state.pixel_stores[i] = pixel_stores[i].plain;
    }
    return state;
}

void octo_gl_enter_state(const octo_gl_functions *gl, GLuint framebuffer, octo_gl_state *saved)
{
    *saved = (octo_gl_state){0};
    save_bindings(gl, saved);
    save_tables(gl, saved);
    save_first_viewport(gl, saved);
    save_rasteriser(gl, saved);
    save_output(gl, saved);
    const octo_gl_state plain = plain_state(framebuffer);
    octo_gl_set_state(gl, &plain);
}
