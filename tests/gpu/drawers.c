/* Geometry that the app draws: into the picker's pass, and with the shader in a pipeline of its own. */
#include "wave.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void a_displaced_mesh_is_hit_where_it_is_drawn_and_not_where_it_rests(void **state)
{
    const rig *on = *state;
    wave moved;
    add_wave(on, &moved);
    moved.shift[0] = 3;
    moved.slope = 1;
    assert_ok(octo_object_set_position(on->scene, moved.object, VEC3(0, 1, 0)));
    assert_picks(on, 400, 200, NULL, OCTO_NONE);
    const octo_hit hit = gpu_pick(on, 720, 200, NULL);
    assert_int_equal(hit.object, moved.object);
    assert_int_equal(hit.triangle, WAVE_FIRST_INDEX);
    assert_vec3_near(hit.point, VEC3(3.205f, 0.995f, 0.205f), 1e-4);
    assert_vec3_near(hit.local_point, VEC3(3.205f, -0.005f, 0.205f), 1e-4);
    assert_int_equal(gpu_pick(on, 680, 200, NULL).triangle, WAVE_FIRST_INDEX + 1);

    assert_ok(octo_gl_picker_set_drawer(on->picker, moved.object, NULL));
    assert_ok(octo_gl_picker_set_drawer(on->picker, moved.object, NULL));
    assert_int_equal(gpu_pick(on, 400, 200, NULL).precision, OCTO_PRECISION_ORIENTED_BOX);
    free_wave(&moved);
}

static void its_normal_comes_from_the_pixels_around_even_at_its_corner(void **state)
{
    const rig *on = *state;
    wave tilted;
    add_wave(on, &tilted);
    tilted.slope = 1;
    stage_quad(on->scene, NULL, 9, 9, VEC3(0, 0, -3));
    const float pixels[][2] = {{420, 300}, {400, 300}, {350, 250}, {449, 349}};
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        const octo_hit hit = gpu_pick(on, pixels[i][0], pixels[i][1], NULL);
        assert_vec3_near(hit.normal, VEC3(-sqrtf(0.5f), 0, sqrtf(0.5f)), 2e-3);
    }
    assert_ok(octo_object_set_scale(on->scene, tilted.object, VEC3(1, 0.008f, 1)));
    tilted.shift[1] = -0.6f;
    const octo_hit sliver = gpu_pick(on, 400, 300, NULL);
    assert_int_equal(sliver.object, tilted.object);
    assert_vec3_near(sliver.normal, VEC3(0, 0, 1), 1e-6);
    free_wave(&tilted);
}

static void a_drawer_is_culled_only_if_it_stays_in_its_meshs_bounds(void **state)
{
    const rig *on = *state;
    wave still;
    add_wave(on, &still);
    still.drawer.stays_in_bounds = true;
    assert_ok(octo_gl_picker_set_drawer(on->picker, still.object, &still.drawer));
    assert_picks(on, 700, 300, NULL, OCTO_NONE);
    assert_int_equal(still.draws, 0);
    assert_picks(on, 400, 300, NULL, still.object);
    assert_int_equal(still.draws, 1);

    assert_ok(octo_object_set_mesh(on->scene, still.object, NULL));
    assert_picks(on, 400, 300, NULL, still.object);
    assert_ok(octo_object_destroy(on->scene, still.object));
    assert_picks(on, 400, 300, NULL, OCTO_NONE);
    assert_int_equal(still.draws, 2);
    free_wave(&still);
}

static void a_bad_shader_or_drawer_is_refused_with_the_cause(void **state)
{
    const rig *on = *state;
    const octo_object cube = stage_cube(on->scene, NULL, 0, 0, 0);
    char log[256] = "";
    uint32_t program = 0;
    assert_status(octo_gl_picker_create_program(on->picker, "\nvoid main() { typo(); }", &program, log, sizeof log),
                  OCTO_ERROR_GL_FAILED);
    assert_non_null(strstr(log, "typo"));
    assert_non_null(strstr(log, "0:2("));
    assert_status(octo_gl_picker_create_program(on->picker, "", &program, log, sizeof log), OCTO_ERROR_GL_FAILED);
    assert_non_null(strstr(log, "main"));
    assert_int_equal(program, 0);
    assert_status(octo_gl_picker_create_program(on->picker, "", &program, NULL, 1), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gl_picker_set_drawer(on->picker, cube, &(octo_gl_drawer){0}), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gl_picker_set_drawer(on->picker, OCTO_NONE, NULL), OCTO_ERROR_DEAD_OBJECT);
    assert_status(octo_gl_picker_set_drawer(NULL, cube, NULL), OCTO_ERROR_NULL_ARGUMENT);

    wave wrong;
    add_wave(on, &wrong);
    free_wave(&wrong);
    assert_status(octo_gl_picker_set_drawer(on->picker, cube, &wrong.drawer), OCTO_ERROR_GL_FAILED);
}

static void meddle(const octo_gl_draw *draw, void *user)
{
    rig *on = user;
    octo_ticket ticket = 0;
    assert_status(octo_gl_picker_submit(on->picker, &(octo_gl_batch_desc){.camera = &on->camera}, &ticket),
                  OCTO_ERROR_IN_CALLBACK);
    assert_status(octo_gl_picker_process(on->picker), OCTO_ERROR_IN_CALLBACK);
    assert_status(octo_gl_picker_cancel(on->picker, 1), OCTO_ERROR_IN_CALLBACK);
    assert_status(octo_gl_picker_clear_cache(on->picker), OCTO_ERROR_IN_CALLBACK);
    assert_status(octo_gl_picker_set_drawer(on->picker, draw->object, NULL), OCTO_ERROR_IN_CALLBACK);
    octo_gl_picker_destroy(on->picker);
    on->picker = NULL;
}

static void a_drawer_cannot_change_the_picker_but_may_destroy_it(void **state)
{
    rig *on = *state;
    const octo_gl_drawer drawer = {.draw = meddle, .user = on};
    assert_ok(octo_gl_picker_set_drawer(on->picker, stage_cube(on->scene, NULL, 0, 0, 0), &drawer));
    assert_ok(octo_gl_picker_set_drawer(on->picker, stage_cube(on->scene, NULL, 0, 0, 0), &drawer));
    submit_pixel(on, 400, 300, NULL);
    assert_null(on->picker);
}

/* An app's own program, which draws one large triangle in the plane z = 0. */
typedef struct pipeline {
    GLuint program, vertex_array;
    uint32_t id_offset;
} pipeline;

static void attach(GLuint program, GLenum stage, const char *source)
{
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* The vertex shader's outputs are written from the description alone. */
static pipeline make_pipeline(const octo_gl_shader *part)
{
    char source[1024];
    int length = snprintf(source, sizeof source, "#version %s\n", is_es() ? "300 es" : "330 core");
    for (size_t i = 0; i < part->input_count; i++) {
        const octo_gl_variable *input = &part->inputs[i];
        length += snprintf(source + length, sizeof source - (size_t)length, "%s out %s %s;\n#define INPUT_%zu %s\n",
                           input->is_flat ? "flat" : "", input->type, input->name, i, input->name);
    }
    (void)snprintf(
        source + length, sizeof source - (size_t)length, "%s",
        "uniform mat4 model_view, projection;\n"
        "uniform uint id;\n"
        "void main() {\n"
        "    vec4 position = model_view * vec4(gl_VertexID == 1 ? 9 : -3, gl_VertexID == 2 ? 9 : -3, 0, 1);\n"
        "    INPUT_0 = id;\n"
        "    INPUT_1 = 0xfedcba98u;\n"
        "    INPUT_2 = position.xyz;\n"
        "    gl_Position = projection * position;\n"
        "}\n");
    pipeline made = {.program = glCreateProgram()};
    attach(made.program, GL_VERTEX_SHADER, source);
    attach(made.program, GL_FRAGMENT_SHADER, part->source);
    glLinkProgram(made.program);
    assert_int_equal(glGetFragDataLocation(made.program, part->outputs[0].name), part->outputs[0].location);
    glGenVertexArrays(1, &made.vertex_array);
    return made;
}

static void draw_pipeline(const octo_gl_draw *draw, void *user)
{
    const pipeline *own = user;
    glUseProgram(own->program);
    glUniformMatrix4fv(glGetUniformLocation(own->program, "model_view"), 1, GL_FALSE, draw->model_view);
    glUniformMatrix4fv(glGetUniformLocation(own->program, "projection"), 1, GL_FALSE, draw->projection);
    glUniform1ui(glGetUniformLocation(own->program, "id"), draw->id + own->id_offset);
    glBindVertexArray(own->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void free_pipeline(const pipeline *own)
{
    glUseProgram(0);
    glDeleteProgram(own->program);
    glDeleteVertexArrays(1, &own->vertex_array);
}

static octo_gl_shader shader_part(void)
{
    octo_gl_shader part;
    assert_ok(octo_gl_get_shader(is_es() ? OCTO_GLSL_300_ES : OCTO_GLSL_330_CORE, &part));
    return part;
}

static void the_shader_writes_exact_texels_in_an_apps_own_pipeline(void **state)
{
    (void)state;
    const octo_gl_shader part = shader_part();
    pipeline own = make_pipeline(&part);
    GLuint framebuffer = 0;
    GLuint target = 0;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, target);
    glRenderbufferStorage(GL_RENDERBUFFER, part.target_format, 8, 6);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
    glViewport(0, 0, 8, 6);

    const octo_camera camera = stage_orthographic();
    octo_gl_draw draw = {.id = (1 << 24) + 1};
    memcpy(draw.model_view, camera.view, sizeof draw.model_view);
    memcpy(draw.projection, camera.projection, sizeof draw.projection);
    draw.model_view[14] = -12.5f;
    draw_pipeline(&draw, &own);
    uint32_t channels[4];
    uint32_t expected[4];
    glReadPixels(4, 3, 1, 1, part.read_format, part.read_type, channels);
    assert_ok(octo_texel_pack(&(octo_texel){draw.id, 0xfedcba98, 12.5f}, expected));
    assert_memory_equal(channels, expected, sizeof expected);

    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(1, &target);
    free_pipeline(&own);
}

static void a_drawer_may_bring_its_own_program_and_a_wrong_id_is_a_miss(void **state)
{
    const rig *on = *state;
    const octo_gl_shader part = shader_part();
    pipeline own = make_pipeline(&part);
    octo_object object = OCTO_NONE;
    assert_ok(octo_object_create(on->scene, &(octo_object_desc){.position = {0, 0, 2}, .is_pickable = true}, &object));
    assert_ok(octo_gl_picker_set_drawer(on->picker, object, &(octo_gl_drawer){.draw = draw_pipeline, .user = &own}));
    const octo_hit hit = gpu_pick(on, 400, 300, NULL);
    assert_int_equal(hit.object, object);
    assert_int_equal(hit.triangle, 0xfedcba98);
    assert_near(hit.point[2], 2, 1e-5);

    const octo_object cube = stage_cube(on->scene, NULL, 0, 0, 1.49f);
    assert_picks(on, 400, 300, NULL, object);
    assert_ok(octo_object_set_priority(on->scene, cube, 1));
    assert_picks(on, 400, 300, NULL, cube);
    assert_ok(octo_object_set_priority(on->scene, cube, -1));
    assert_ok(octo_object_set_position(on->scene, cube, VEC3(0, 0, 1.51f)));
    assert_picks(on, 400, 300, NULL, object);
    assert_picks(on, 400, 300, &(octo_pick_options){.max_distance = 7.895f}, cube);
    assert_ok(octo_object_set_priority(on->scene, cube, 0));
    assert_picks(on, 400, 300, NULL, cube);
    assert_ok(octo_object_destroy(on->scene, cube));

    own.id_offset = 1;
    assert_picks(on, 400, 300, NULL, OCTO_NONE);
    free_pipeline(&own);
}

static void the_shaders_description_has_two_flat_integers_in_and_one_integer_vector_out(void **state)
{
    (void)state;
    octo_gl_shader part = shader_part();
    for (size_t i = 0; i < part.input_count; i++) {
        assert_int_equal(part.inputs[i].is_flat, i < 2);
        assert_int_equal(part.inputs[i].gl_type, i < 2 ? GL_UNSIGNED_INT : GL_FLOAT_VEC3);
    }
    assert_int_equal(part.output_count, 1);
    assert_int_equal(part.outputs[0].gl_type, GL_UNSIGNED_INT_VEC4);
    assert_status(octo_gl_get_shader((octo_glsl)2, &part), OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(octo_gl_get_shader(OCTO_GLSL_300_ES, NULL), OCTO_ERROR_NULL_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_displaced_mesh_is_hit_where_it_is_drawn_and_not_where_it_rests),
        rig_test(its_normal_comes_from_the_pixels_around_even_at_its_corner),
        rig_test(a_drawer_is_culled_only_if_it_stays_in_its_meshs_bounds),
        rig_test(a_bad_shader_or_drawer_is_refused_with_the_cause),
        rig_test(a_drawer_cannot_change_the_picker_but_may_destroy_it),
        rig_test(the_shader_writes_exact_texels_in_an_apps_own_pipeline),
        rig_test(a_drawer_may_bring_its_own_program_and_a_wrong_id_is_a_miss),
        rig_test(the_shaders_description_has_two_flat_integers_in_and_one_integer_vector_out),
    };
    return cmocka_run_group_tests(tests, open_context, NULL);
}
