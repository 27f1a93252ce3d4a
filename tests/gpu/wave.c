#include "wave.h"

static const char vertex_source[] =
    "uniform vec3 motion;\n"
    "uniform uint first_index;\n"
    "const vec2 corners[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1));\n"
    "void main() {\n"
    "    vec2 uv = corners[gl_VertexID];\n"
    "    vec2 rest = uv - 0.5;\n"
    "    octo_emit(vec3(rest + motion.xy, motion.z * rest.x), first_index + uint(gl_VertexID / 3), uv);\n"
    "}\n";

static void draw_wave(const octo_gl_draw *draw, void *user)
{
    wave *drawn = user;
    assert_int_equal(draw->object, drawn->object);
    glUniform3f(glGetUniformLocation(drawn->drawer.program, "motion"), drawn->shift[0], drawn->shift[1], drawn->slope);
    glUniform1ui(glGetUniformLocation(drawn->drawer.program, "first_index"), WAVE_FIRST_INDEX);
    glBindVertexArray(drawn->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 6);
    drawn->draws++;
}

void add_wave(const rig *on, wave *made)
{
    *made = (wave){.object = stage_quad(on->scene, "Wave", 1, 1, VEC3(0, 0, 0)),
                   .drawer = {.draw = draw_wave, .user = made}};
    glGenVertexArrays(1, &made->vertex_array);
    assert_ok(octo_object_set_deformed(on->scene, made->object, true));
    assert_ok(octo_gl_picker_create_program(on->picker, vertex_source, &made->drawer.program, NULL, 0));
    assert_ok(octo_gl_picker_set_drawer(on->picker, made->object, &made->drawer));
}

void free_wave(const wave *made)
{
    glDeleteProgram(made->drawer.program);
    glDeleteVertexArrays(1, &made->vertex_array);
}
