#include "gl/shaders.h"

#include "base/strict_math.h"

#include <limits.h>

#define QUOTE(text) #text
#define VALUE_OF(macro) QUOTE(macro)

#define VERSION_330_CORE "#version 330 core\n"

/* With a fragment shader's default precision, integers keep only 16 bits. */
#define VERSION_300_ES "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp usampler2D;\n"

#define TEXEL_INTERFACE                                                                                                \
    "flat in uint octo_id;\n"                                                                                          \
    "flat in uint octo_index;\n"                                                                                       \
    "in vec3 octo_view_position;\n"                                                                                    \
    "layout(location = 0) out uvec4 octo_texel;\n"

#define WRITE_TEXEL "    octo_texel = uvec4(octo_id, octo_index, floatBitsToUint(-octo_view_position.z), 0u);\n"

#define TEXEL_SHADER TEXEL_INTERFACE "void main() {\n" WRITE_TEXEL "}\n"

/* clang-format off */
static const char fragment_source[] =
    TEXEL_INTERFACE
    "in vec2 octo_uv;\n"
    "uniform vec4 octo_planes[" VALUE_OF(OCTO_MAX_SECTION_PLANES) "];\n"
    "uniform int octo_plane_count;\n"
    "uniform usampler2D octo_alpha_mask, octo_tile_mask;\n"
    "uniform ivec4 octo_alpha_shape, octo_tile_shape;\n" /* Width, or 0 for no mask; height; each axis's octo_wrap. */
    "int wrap(float t, int size, int mode) {\n"
    "    t = mode == 0 ? fract(t) : mode == 1 ? clamp(t, 0.0, 1.0) : 1.0 - abs(1.0 - mod(t, 2.0));\n"
    "    return min(int(t * float(size)), size - 1);\n"
    "}\n"
    "bool is_hole(usampler2D mask, ivec4 shape, vec2 uv) {\n"
    "    if (shape.x == 0) return false;\n"
    "    const int row = " VALUE_OF(OCTO_GL_MASK_ROW) ";\n"
    "    int bit = wrap(uv.y, shape.y, shape.w) * shape.x + wrap(uv.x, shape.x, shape.z);\n"
    "    uvec4 bytes = texelFetch(mask, ivec2(bit / 32 % row, bit / 32 / row), 0);\n"
    "    return (bytes[bit / 8 % 4] >> (bit % 8) & 1u) == 0u;\n"
    "}\n"
    "#ifdef WIDE_LINES\n"
    "flat in vec4 octo_segment;\n"
    "uniform vec4 octo_line;\n"
    "bool is_off_line() {\n"
    "    vec2 along = octo_segment.zw - octo_segment.xy;\n"
    "    vec2 pixel = gl_FragCoord.xy - octo_line.xy - octo_segment.xy;\n"
    "    float t = clamp(dot(pixel, along) / max(dot(along, along), 1e-12), 0.0, 1.0);\n"
    "    return length(pixel - t * along) > octo_line.z;\n"
    "}\n"
    "#endif\n"
    "void main() {\n"
    "#ifdef WIDE_LINES\n"
    "    if (is_off_line()) discard;\n"
    "#endif\n"
    "    for (int i = 0; i < octo_plane_count; i++) {\n"
    "        if (dot(octo_planes[i], vec4(octo_view_position, 1.0)) > 0.0) discard;\n"
    "    }\n"
    "    if (is_hole(octo_alpha_mask, octo_alpha_shape, octo_uv)) discard;\n"
    "    if (is_hole(octo_tile_mask, octo_tile_shape, octo_uv)) discard;\n"
    WRITE_TEXEL
    "}\n";

static const char vertex_prelude[] =
    "flat out uint octo_id;\n"
    "flat out uint octo_index;\n"
    "out vec3 octo_view_position;\n"
    "out vec2 octo_uv;\n"
    "uniform mat4 octo_projection;\n"
    "uniform mat4 octo_model_view;\n"
    "uniform uint octo_object_id;\n"
    "void octo_emit_in_view(uint id, vec3 position, uint index, vec2 uv) {\n"
    "    octo_id = id;\n"
    "    octo_index = index;\n"
    "    octo_view_position = position;\n"
    "    octo_uv = uv;\n"
    "    gl_Position = octo_projection * vec4(position, 1.0);\n"
    "}\n"
    "void octo_emit(vec3 position, uint index, vec2 uv) {\n"
    "    octo_emit_in_view(octo_object_id, (octo_model_view * vec4(position, 1.0)).xyz, index, uv);\n"
    "}\n"
    "#line 1\n";

#define INSTANCED_INPUTS                                                                                               \
    "layout(location = 0) in vec3 position;\n"                                                                         \
    "layout(location = 1) in vec3 extra;\n"                                                                            \
    "layout(location = 2) in uint id;\n"                                                                               \
    "layout(location = 3) in mat3x4 model_view;\n"

/* ES 3.0 has no gl_PrimitiveID, so meshes are drawn without indices and the vertex number names the primitive. */
static const char surface_source[] =
    INSTANCED_INPUTS
    "void main() {\n"
    "    octo_emit_in_view(id, vec4(position, 1.0) * model_view, uint(gl_VertexID / 3), extra.xy);\n"
    "}\n";

/* A segment from `position` to `extra` becomes a rectangle on screen, which the fragment shader rounds off. */
static const char wide_line_source[] =
    INSTANCED_INPUTS
    "flat out vec4 octo_segment;\n" /* Its ends, in pixels from the region's centre. */
    "uniform vec4 octo_line;\n"     /* Half the region's size; half the line's width; the near plane's clip z. */
    "const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));\n"
    "float past_near_plane(vec3 point) {\n"
    "    vec4 clip = octo_projection * vec4(point, 1.0);\n"
    "    return clip.w - octo_line.w * clip.z;\n"
    "}\n"
    "vec2 to_pixels(vec3 point) {\n"
    "    vec4 clip = octo_projection * vec4(point, 1.0);\n"
    "    return clip.xy / clip.w * octo_line.xy;\n"
    "}\n"
    "void main() {\n"
    "    vec3 a = vec4(position, 1.0) * model_view;\n"
    "    vec3 b = vec4(extra, 1.0) * model_view;\n"
    "    vec2 past = vec2(past_near_plane(a), past_near_plane(b));\n"
    "    if (past.x < 0.0 && past.y > 0.0) a = mix(a, b, past.x / (past.x - past.y));\n"
    "    if (past.y < 0.0 && past.x > 0.0) b = mix(b, a, past.y / (past.y - past.x));\n"
    "    octo_segment = vec4(to_pixels(a), to_pixels(b));\n"
    "    vec2 along = octo_segment.zw - octo_segment.xy;\n"
    "    along = length(along) > 1e-3 ? normalize(along) : vec2(1.0, 0.0);\n"
    "    vec2 corner = corners[gl_VertexID % 6];\n"
    "    vec2 shift = (corner.x * along + corner.y * vec2(-along.y, along.x)) * (octo_line.z + 0.5);\n"
    "    octo_emit_in_view(id, corner.x < 0.0 ? a : b, uint(gl_VertexID / 6), vec2(0.0));\n"
    "    gl_Position.xy += shift / octo_line.xy * gl_Position.w;\n"
    "    if (max(past.x, past.y) <= 0.0) gl_Position = vec4(0.0, 0.0, 2.0, 1.0);\n"
    "}\n";
/* clang-format on */

octo_status octo_gl_get_shader(octo_glsl dialect, octo_gl_shader *shader)
{
    static const octo_gl_variable inputs[] = {
        {"octo_id", "uint", GL_UNSIGNED_INT, true, -1},
        {"octo_index", "uint", GL_UNSIGNED_INT, true, -1},
        {"octo_view_position", "vec3", GL_FLOAT_VEC3, false, -1},
    };
    static const octo_gl_variable output = {"octo_texel", "uvec4", GL_UNSIGNED_INT_VEC4, false, 0};
    if (!shader) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (dialect != OCTO_GLSL_330_CORE && dialect != OCTO_GLSL_300_ES) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    *shader = (octo_gl_shader){
        .source = dialect == OCTO_GLSL_300_ES ? VERSION_300_ES TEXEL_SHADER : VERSION_330_CORE TEXEL_SHADER,
        .inputs = inputs,
        .input_count = sizeof inputs / sizeof inputs[0],
        .outputs = &output,
        .output_count = 1,
        .target_format = GL_RGBA32UI,
        .read_format = GL_RGBA_INTEGER,
        .read_type = GL_UNSIGNED_INT,
    };
    return OCTO_OK;
}

typedef struct build {
    GLuint program;
    char *log;
    GLsizei log_size;
} build;

static bool attach_shader(const octo_gl_functions *gl, const build *job, GLenum stage, const char *prelude,
                          const char *source)
{
    const char *const parts[] = {octo_gl_has(gl, OCTO_GL_DESKTOP) ? VERSION_330_CORE : VERSION_300_ES, prelude, source};
    const GLuint shader = gl->CreateShader(stage);
    GLint is_compiled = GL_FALSE;
    gl->ShaderSource(shader, 3, parts, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (job->log_size > 0) {
        gl->GetShaderInfoLog(shader, job->log_size, NULL, job->log);
    }
    gl->AttachShader(job->program, shader);
    gl->DeleteShader(shader); /* It goes with the program. */
    return is_compiled != GL_FALSE;
}

static octo_status link(const octo_gl_functions *gl, build *job, const char *vertex_source, const char *defines)
{
    GLint is_linked = GL_FALSE;
    job->program = gl->CreateProgram();
    if (attach_shader(gl, job, GL_VERTEX_SHADER, vertex_prelude, vertex_source) &&
        attach_shader(gl, job, GL_FRAGMENT_SHADER, defines, fragment_source)) {
        gl->LinkProgram(job->program);
        gl->GetProgramiv(job->program, GL_LINK_STATUS, &is_linked);
        if (job->log_size > 0) {
            gl->GetProgramInfoLog(job->program, job->log_size, NULL, job->log);
        }
    }
    if (!is_linked) {
        gl->DeleteProgram(job->program);
        return OCTO_ERROR_GL_FAILED;
    }
    return OCTO_OK;
}

octo_status octo_gl_link_program(const octo_gl_functions *gl, const char *vertex_source, GLuint *program, char *log,
                                 size_t log_size)
{
    build job = {.log_size = log_size < INT_MAX ? (GLsizei)log_size : INT_MAX};
    job.log = log;
    const octo_status status = link(gl, &job, vertex_source, "");
    if (status == OCTO_OK) {
        *program = job.program;
    }
    return status;
}

octo_status octo_gl_link_own_program(const octo_gl_functions *gl, octo_gl_program_kind kind, octo_gl_program *program)
{
    build job = {0};
    const octo_status status = kind == OCTO_GL_WIDE_LINES ? link(gl, &job, wide_line_source, "#define WIDE_LINES\n")
                                                          : link(gl, &job, surface_source, "");
    if (status == OCTO_OK) {
        *program = octo_gl_describe_program(gl, job.program);
    }
    return status;
}

octo_gl_program octo_gl_describe_program(const octo_gl_functions *gl, GLuint name)
{
    const PFNGLGETUNIFORMLOCATIONPROC find = gl->GetUniformLocation;
    return (octo_gl_program){
        .name = name,
        .projection = find(name, "octo_projection"),
        .model_view = find(name, "octo_model_view"),
        .object_id = find(name, "octo_object_id"),
        .planes = find(name, "octo_planes"),
        .plane_count = find(name, "octo_plane_count"),
        .masks = {find(name, "octo_alpha_mask"), find(name, "octo_tile_mask")},
        .mask_shapes = {find(name, "octo_alpha_shape"), find(name, "octo_tile_shape")},
        .line_params = find(name, "octo_line"),
    };
}
