/* The pass is the same whatever state the app left, and leaves that state as it was. */
#include "agreement.h"
#include "wave.h"

#include <SDL.h>

static const GLenum common_switches[] = {GL_BLEND,
                                         GL_CULL_FACE,
                                         GL_DITHER,
                                         GL_POLYGON_OFFSET_FILL,
                                         GL_RASTERIZER_DISCARD,
                                         GL_SAMPLE_ALPHA_TO_COVERAGE,
                                         GL_SAMPLE_COVERAGE,
                                         GL_SCISSOR_TEST,
                                         GL_STENCIL_TEST};
static const GLenum desktop_switches[] = {GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE7,    GL_COLOR_LOGIC_OP,
                                          GL_DEPTH_CLAMP,    GL_FRAMEBUFFER_SRGB,  GL_MULTISAMPLE,
                                          GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART, GL_SAMPLE_MASK};
static const GLenum pixel_stores[] = {GL_PACK_ALIGNMENT,     GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_PIXELS,
                                      GL_PACK_SKIP_ROWS,     GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
                                      GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};
static const GLenum common_values[] = {GL_ACTIVE_TEXTURE,
                                       GL_ARRAY_BUFFER_BINDING,
                                       GL_COLOR_CLEAR_VALUE,
                                       GL_COLOR_WRITEMASK,
                                       GL_CULL_FACE_MODE,
                                       GL_CURRENT_PROGRAM,
                                       GL_DEPTH_CLEAR_VALUE,
                                       GL_DEPTH_FUNC,
                                       GL_DEPTH_RANGE,
                                       GL_DEPTH_TEST,
                                       GL_DEPTH_WRITEMASK,
                                       GL_DRAW_FRAMEBUFFER_BINDING,
                                       GL_FRONT_FACE,
                                       GL_PIXEL_PACK_BUFFER_BINDING,
                                       GL_PIXEL_UNPACK_BUFFER_BINDING,
                                       GL_READ_FRAMEBUFFER_BINDING,
                                       GL_RENDERBUFFER_BINDING,
                                       GL_SCISSOR_BOX,
                                       GL_VERTEX_ARRAY_BINDING,
                                       GL_VIEWPORT};
static const GLenum desktop_values[] = {GL_POLYGON_MODE, GL_PACK_SWAP_BYTES};
static const GLenum clip_values[] = {GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE};
static const GLenum unit_values[] = {GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING};

enum { UNITS = 3, INDICES = 4, POLYGON_STIPPLE = 0x0B42, PACK_INVERT = 0x8758, PACK_REVERSE_ROW_ORDER = 0x93A4 };

typedef struct snapshot {
    GLfloat values[96][4];
    GLint masks[INDICES][4], scissors[INDICES][4];
    size_t count;
} snapshot;

typedef struct app_objects {
    GLuint buffers[3], framebuffers[2], renderbuffer, vertex_array, textures[UNITS], sampler;
} app_objects;

static PFNGLCLIPCONTROLPROC clip_control(void)
{
    PFNGLCLIPCONTROLPROC function = NULL;
    if (SDL_GL_ExtensionSupported(is_es() ? "GL_EXT_clip_control" : "GL_ARB_clip_control")) {
        void *address = SDL_GL_GetProcAddress(is_es() ? "glClipControlEXT" : "glClipControl");
        SDL_memcpy(&function, &address, sizeof address);
    }
    return function;
}

static bool has_viewport_array(void)
{
    return SDL_GL_ExtensionSupported(is_es() ? "GL_OES_viewport_array" : "GL_ARB_viewport_array");
}

static bool has_indexed_buffers(void)
{
    return !is_es() || SDL_GL_ExtensionSupported("GL_OES_draw_buffers_indexed");
}

static bool is_compatibility(void)
{
    return SDL_GL_ExtensionSupported("GL_ARB_compatibility");
}

static GLenum row_order(void)
{
    return is_es() ? PACK_REVERSE_ROW_ORDER : PACK_INVERT;
}

static void read_indexed(snapshot *taken, GLuint index)
{
    if (has_viewport_array()) {
        glGetFloati_v(GL_VIEWPORT, index, taken->values[taken->count++]);
        glGetFloati_v(GL_DEPTH_RANGE, index, taken->values[taken->count++]);
        glGetIntegeri_v(GL_SCISSOR_BOX, index, taken->scissors[index]);
        taken->values[taken->count++][0] = glIsEnabledi(GL_SCISSOR_TEST, index);
    }
    if (has_indexed_buffers()) {
        glGetIntegeri_v(GL_COLOR_WRITEMASK, index, taken->masks[index]);
        taken->values[taken->count++][0] = glIsEnabledi(GL_BLEND, index);
    }
}

static void read_values(snapshot *taken, const GLenum *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        glGetFloatv(names[i], taken->values[taken->count++]);
    }
}

static snapshot take_snapshot(void)
{
    snapshot taken = {0};
    read_values(&taken, common_values, COUNT_OF(common_values));
    read_values(&taken, common_switches, COUNT_OF(common_switches));
    read_values(&taken, pixel_stores, COUNT_OF(pixel_stores));
    read_values(&taken, clip_values, clip_control() ? COUNT_OF(clip_values) : 0);
    if (!is_es()) {
        read_values(&taken, desktop_values, COUNT_OF(desktop_values));
        read_values(&taken, desktop_switches, COUNT_OF(desktop_switches));
    }
    read_values(&taken, (const GLenum[]){row_order(), POLYGON_STIPPLE}, is_compatibility() ? 2 : 1);
    for (GLuint index = 0; index < INDICES; index++) {
        read_indexed(&taken, index);
    }
    for (GLenum unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        read_values(&taken, unit_values, COUNT_OF(unit_values));
    }
    return taken;
}

static void bind_objects(app_objects *objects)
{
    const GLenum targets[] = {GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER};
    glGenBuffers(3, objects->buffers);
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        glBindBuffer(targets[i], objects->buffers[i]);
    }
    glGenFramebuffers(2, objects->framebuffers);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, objects->framebuffers[0]);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, objects->framebuffers[1]);
    glGenRenderbuffers(1, &objects->renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, objects->renderbuffer);
    glGenVertexArrays(1, &objects->vertex_array);
    glBindVertexArray(objects->vertex_array);
    glGenSamplers(1, &objects->sampler); /* Its linear filter would make an integer texture incomplete. */
    glGenTextures(UNITS, objects->textures);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, objects->textures[unit]);
        glBindSampler(unit, objects->sampler);
    }
}

static void delete_objects(const app_objects *objects)
{
    glDeleteBuffers(3, objects->buffers);
    glDeleteFramebuffers(2, objects->framebuffers);
    glDeleteRenderbuffers(1, &objects->renderbuffer);
    glDeleteVertexArrays(1, &objects->vertex_array);
    glDeleteSamplers(1, &objects->sampler);
    glDeleteTextures(UNITS, objects->textures);
}

static void spoil_desktop_state(void)
{
    for (size_t i = 0; i < COUNT_OF(desktop_switches); i++) {
        glEnable(desktop_switches[i]);
    }
    glLogicOp(GL_INVERT);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    glPixelStorei(GL_PACK_SWAP_BYTES, GL_TRUE);
    glSampleMaski(0, 0);
    glDepthRange(0.75, 0.25);
    if (is_compatibility()) {
        void (*set_stipple)(const GLubyte *) = NULL;
        void *address = SDL_GL_GetProcAddress("glPolygonStipple");
        SDL_memcpy(&set_stipple, &address, sizeof address);
        set_stipple((const GLubyte[1024]){0});
        glEnable(POLYGON_STIPPLE);
        glPolygonMode(GL_BACK, GL_LINE);
    }
}

static void spoil_indexed(GLuint index)
{
    const GLfloat number = (GLfloat)index;
    if (has_viewport_array()) {
        glViewportIndexedf(index, number + 0.25f, 2, 3.5f, 4);
        glScissorIndexed(index, (GLint)index, 6, 0, 1);
        (index % 2 ? glEnablei : glDisablei)(GL_SCISSOR_TEST, index);
    }
    if (has_viewport_array() && !is_es()) {
        glDepthRangeIndexed(index, 0.7, 0.1 * number);
    }
    if (has_indexed_buffers()) {
        glColorMaski(index, index == 1, GL_TRUE, index == 2, GL_FALSE);
        (index % 2 ? glDisablei : glEnablei)(GL_BLEND, index);
    }
}

static void spoil_state(void)
{
    for (size_t i = 0; i < COUNT_OF(common_switches); i++) {
        glEnable(common_switches[i]);
    }
    for (size_t i = 0; i < COUNT_OF(pixel_stores); i++) {
        glPixelStorei(pixel_stores[i], 8);
    }
    glBlendFunc(GL_ZERO, GL_ZERO);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glPolygonOffset(1e6f, 1e9f);
    glSampleCoverage(0, GL_FALSE);
    glStencilFunc(GL_NEVER, 0, 0);
    glScissor(5, 6, 0, 0);
    glViewport(1, 2, 3, 4);
    if (is_es()) {
        glDepthRangef(0.75f, 0.25f);
    } else {
        spoil_desktop_state();
    }
    if (clip_control()) {
        clip_control()(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }
    glPixelStorei(row_order(), GL_TRUE);
    for (GLuint index = 0; index < INDICES; index++) {
        spoil_indexed(index);
    }
}

static void a_program_that_the_app_deleted_while_in_use_raises_no_error(void **state)
{
    const rig *on = *state;
    wave doomed;
    add_wave(on, &doomed);
    assert_ok(octo_gl_picker_set_drawer(on->picker, doomed.object, NULL));
    glUseProgram(doomed.drawer.program);
    free_wave(&doomed);
    assert_picks(on, 400, 300, NULL, doomed.object);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void an_error_that_the_app_left_is_still_there_for_it(void **state)
{
    const rig *on = *state;
    const octo_object a = stage_cube(on->scene, NULL, 0, 0, 0);
    glEnable(GL_TRIANGLES);
    assert_picks(on, 400, 300, NULL, a);
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
}

static void the_worst_state_changes_no_pick_and_is_put_back(void **state)
{
    rig *on = *state;
    wave drawn;
    add_wave(on, &drawn);
    assert_ok(octo_object_destroy(on->scene, drawn.object));
    octo_alpha_mask *mask = right_half_mask();
    assert_ok(octo_object_set_alpha_mask(on->scene, stage_quad(on->scene, NULL, 3, 2, VEC3(0, 0.5f, 2)), mask));
    octo_alpha_mask_release(mask);
    assert_ok(octo_object_set_faces(on->scene, stage_cube(on->scene, NULL, 0.3f, 0.1f, 0), OCTO_FACES_FRONT));
    stage_cube(on->scene, "across the near plane", -2, 0, 10);

    app_objects objects;
    spoil_state();
    bind_objects(&objects);
    glUseProgram(drawn.drawer.program);
    const snapshot before = take_snapshot();
    octo_gl_picker_destroy(on->picker);
    assert_ok(make_picker(on, 0, &on->picker));
    assert_agrees_with_rays(on, NULL, 7);
    const snapshot after = take_snapshot();
    assert_memory_equal(&after, &before, sizeof before);

    glUseProgram(0);
    free_wave(&drawn);
    delete_objects(&objects);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_program_that_the_app_deleted_while_in_use_raises_no_error),
        rig_test(an_error_that_the_app_left_is_still_there_for_it),
        rig_test(the_worst_state_changes_no_pick_and_is_put_back),
    };
    return cmocka_run_group_tests(tests, open_context, NULL);
}
