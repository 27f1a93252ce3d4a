#include "common/opengl.h"

#include "shaders.h"

/* Each macro of shaders.h is a list of lines. */
static const char *const *const sources[PROGRAM_COUNT] = {
    [PROGRAM_BACKDROP] = (const char *const[]){SHADER_SCREEN, SHADER_LIGHT, SHADER_BACKDROP, NULL},
    [PROGRAM_BLUR] = (const char *const[]){SHADER_SCREEN, SHADER_BLUR, NULL},
    [PROGRAM_COMPOSE] = (const char *const[]){SHADER_SCREEN, SHADER_COMPOSE, NULL},
    [PROGRAM_GLOW] = (const char *const[]){SHADER_INSTANCE, SHADER_GLOW, NULL},
    [PROGRAM_IDS] = (const char *const[]){SHADER_INSTANCE, SHADER_IDS, NULL},
    [PROGRAM_LINE] = (const char *const[]){SHADER_LINE, NULL},
    [PROGRAM_OCCLUSION] = (const char *const[]){SHADER_SCREEN, SHADER_OCCLUSION, NULL},
    [PROGRAM_OVERLAY] = (const char *const[]){SHADER_OVERLAY, NULL},
    [PROGRAM_SILHOUETTE] = (const char *const[]){SHADER_INSTANCE, SHADER_SILHOUETTE, NULL},
    [PROGRAM_SURFACE] = (const char *const[]){SHADER_INSTANCE, SHADER_LIGHT, SHADER_SURFACE, NULL},
};

static void attach_stage(GLuint linked, GLenum stage, const char *const *body)
{
    static const char *const prelude[] = {SHADER_PRELUDE};
    LIST_OF(const char *) lines = {0};
    list_add(&lines, stage == GL_VERTEX_SHADER ? "#version 330 core\n#define VERTEX\n" : "#version 330 core\n");
    for (size_t i = 0; i < COUNT_OF(prelude); i++) {
        list_add(&lines, prelude[i]);
    }
    for (; *body; body++) {
        list_add(&lines, *body);
    }
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, (GLsizei)lines.count, lines.items, NULL);
    free(lines.items);
    glCompileShader(shader);
    GLint is_compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (!is_compiled) {
        char log[512];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        die("a shader does not compile: %.*s", (int)strcspn(log, "\n"), log);
    }
    glAttachShader(linked, shader);
    glDeleteShader(shader);
}

GLuint gl_link(program which)
{
    const GLuint linked = glCreateProgram();
    attach_stage(linked, GL_VERTEX_SHADER, sources[which]);
    attach_stage(linked, GL_FRAGMENT_SHADER, sources[which]);
    glLinkProgram(linked);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(linked, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[512];
        glGetProgramInfoLog(linked, sizeof log, NULL, log);
        die("a shader does not link: %.*s", (int)strcspn(log, "\n"), log);
    }
    return linked;
}

GLint gl_uniform(const char *name)
{
    GLint current = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &current);
    return glGetUniformLocation((GLuint)current, name);
}

void gl_set_matrix(const char *name, mat4s matrix)
{
    glUniformMatrix4fv(gl_uniform(name), 1, GL_FALSE, matrix.raw[0]);
}

void gl_set_linear_color(const char *name, color value, float intensity)
{
    glUniform3f(gl_uniform(name), intensity * powf(value.r, 2.2f), intensity * powf(value.g, 2.2f),
                intensity * powf(value.b, 2.2f));
}

void gl_set_texture(const char *name, GLint unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0);
    glUniform1i(gl_uniform(name), unit);
}

GLuint gl_create_texture(GLint format, int width, int height, const void *pixels)
{
    const bool is_depth = format == GL_DEPTH_COMPONENT24;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, is_depth ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_depth ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void gl_set_attribute(GLuint location, GLint floats, size_t stride, size_t offset)
{
    glEnableVertexAttribArray(location);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer's offset as a pointer. */
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride, (const void *)offset);
}

void gl_switch(GLenum capability, bool is_on)
{
    if (is_on) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}
