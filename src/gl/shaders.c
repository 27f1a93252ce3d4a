#include "gl/shaders.h"

#include "base/strict_math.h"

#include <limits.h>

#define QUOTE(text) #text
#define VALUE_OF(macro) QUOTE(macro)

#define VERSION_330_CORE "#version 330 core\n"

/* With a fragment shader's default precision, integers keep only 16 bits. */
#define VERSION_300_ES "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp usampler2D;\n"

#define TEXEL_SHADER                                                                                                   \
    "flat in uint octo_id;\n"                                                                                          \
    "flat in uint octo_index;\n"                                                                                       \
    "in vec3 octo_view_position;\n"                                                                                    \
    "layout(location = 0) out uvec4 octo_texel;\n"                                                                     \
    "void main() {\n"                                                                                                  \
    "    octo_texel = uvec4(octo_id, octo_index, floatBitsToUint(-octo_view_position.z), 0u);\n"                       \
    "}\n"

/* clang-format off */
/* The picker's own programs work in the space of crop.h. They clip and find the depth themselves. */
static const char shared_source[] =
    /* Half the region's size in pixels; half a line's width; 1 in perspective, or else 0. */
    "uniform vec4 octo_frame;\n"
    "uniform vec4 octo_planes[" VALUE_OF(OCTO_GL_MOST_PLANES) "];\n"
    /* A bound on the rounding error of a coordinate, as a share of the terms that were summed for it. */
    "const float octo_epsilon = 1.0 / 2097152.0;\n"
    "float octo_clip_w(vec3 point) { return octo_frame.w > 0.0 ? point.z : 1.0; }\n"
    /* Narrows a span to the t for which `start + rate * t` is not negative. */
    "vec2 octo_clip(vec2 span, float start, float rate) {\n"
    "    if (rate == 0.0) return start < 0.0 ? vec2(span.x, -3e38) : span;\n"
    "    return rate > 0.0 ? vec2(max(span.x, -start / rate), span.y) : vec2(span.x, min(span.y, -start / rate));\n"
    "}\n";

static const char fragment_source[] =
    "flat in uvec3 octo_labels;\n"
    "in vec3 octo_position, octo_magnitude;\n"
    "in vec2 octo_uv;\n"
    "layout(location = 0) out uvec4 octo_texel;\n"
    /* The crop's steps. Each w is the reciprocal of `max_distance`, or zero if that is no sphere. */
    "uniform vec4 octo_reach[3];\n"
    /* The depth bias; 1 if any biased depth in the region may be negative, or else 0. */
    "uniform vec4 octo_ranking;\n"
    "#if defined(SURFACES)\n"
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
    "#elif defined(BOXES)\n"
    "flat in mat3x4 octo_slabs;\n" /* The box is where each of these is smaller in magnitude than `octo_extent`. */
    "flat in float octo_extent;\n"
    "flat in vec3 octo_centre;\n"
    /* A box is solid: where the planes let a ray start inside it, it is hit there. Its far faces cover those pixels. */
    "bool starts_inside(vec2 pixel, out float depth) {\n"
    "    vec3 origin = vec3(pixel * (1.0 - octo_frame.w), 0.0), direction = vec3(pixel * octo_frame.w, 1.0);\n"
    "    vec2 span = vec2(octo_frame.w > 0.0 ? 0.0 : -1e30, 3e38);\n"
    "    for (uint i = 0u; i < octo_labels.z; i++) {\n"
    "        span = octo_clip(span, dot(octo_planes[i], vec4(origin, 1.0)), dot(octo_planes[i].xyz, direction));\n"
    "    }\n"
    "    depth = span.x;\n"
    "    if (span.x > span.y) return false;\n"
    "    vec3 heights = vec4(origin + depth * direction - octo_centre, 0.0) * octo_slabs;\n"
    "    return all(lessThan(abs(heights), vec3(octo_extent)));\n"
    "}\n"
    "#else\n"
    "flat in vec3 octo_from, octo_to;\n"
    /* Gives the depth of the segment's point that is nearest on screen, unless that is too far off. */
    "bool is_on_line(vec2 pixel, out float depth) {\n"
    "    vec2 w = vec2(octo_clip_w(octo_from), octo_clip_w(octo_to));\n"
    "    vec2 offset = (pixel - octo_from.xy / w.x) * octo_frame.xy;\n"
    "    vec2 along = (octo_to.xy / w.y - octo_from.xy / w.x) * octo_frame.xy;\n"
    "    float t = clamp(dot(offset, along) / max(dot(along, along), 1e-12), 0.0, 1.0);\n"
    "    depth = mix(octo_from.z, octo_to.z, t * w.x / mix(w.y, w.x, t)) - 2.0 * octo_epsilon * octo_magnitude.z;\n"
    "    return length(offset - t * along) <= octo_frame.z;\n"
    "}\n"
    "#endif\n"
    /* A surface that lies in a plane is kept. */
    "bool is_cut_away() {\n"
    "    for (uint i = 0u; i < octo_labels.z; i++) {\n"
    "        float slack = octo_epsilon * dot(abs(octo_planes[i]), vec4(octo_magnitude, 1.0));\n"
    "        if (dot(octo_planes[i], vec4(octo_position, 1.0)) < -slack) return true;\n"
    "    }\n"
    "    return false;\n"
    "}\n"
    /* Maps depths into [0, 1] in order, with a float's relative precision. A signed one gives up two bits for that. */
    "float to_depth_buffer(float depth) {\n"
    "    if (octo_ranking.y == 0.0) return depth * exp2(-64.0);\n"
    "    uint bits = floatBitsToUint(abs(depth));\n"
    "    return uintBitsToFloat((depth < 0.0 ? 0x80000000u - bits : 0x80000000u + bits) >> 2);\n"
    "}\n"
    "void main() {\n"
    "    vec2 pixel = gl_FragCoord.xy / octo_frame.xy - 1.0;\n"
    "    float depth = octo_position.z;\n"
    "#if defined(SURFACES)\n"
    "    if (is_cut_away() || is_hole(octo_alpha_mask, octo_alpha_shape, octo_uv)) discard;\n"
    "    if (is_hole(octo_tile_mask, octo_tile_shape, octo_uv)) discard;\n"
    "#elif defined(BOXES)\n"
    "    float start;\n"
    "    if (starts_inside(pixel, start)) depth = start;\n"
    "    else if (is_cut_away()) discard;\n"
    "#else\n"
    "    if (!is_on_line(pixel, depth)) discard;\n"
    "#endif\n"
    "    vec4 ray = octo_reach[0] * pixel.x + octo_reach[1] * pixel.y;\n"
    "    float distance_per_depth = length(ray.xyz * octo_frame.w + octo_reach[2].xyz);\n"
    "    if (depth * octo_reach[2].w * distance_per_depth > 1.0) discard;\n"
    "    octo_texel = uvec4(octo_labels.xy, floatBitsToUint(depth), 0u);\n"
    "    gl_FragDepth = to_depth_buffer(depth - octo_ranking.x / distance_per_depth);\n"
    "}\n";

static const char vertex_prelude[] =
    "flat out uvec3 octo_labels;\n" /* The id, the index, and the number of planes. */
    "out vec3 octo_position, octo_magnitude;\n"
    "out vec2 octo_uv;\n"
    "uniform vec4 octo_to_crop[3];\n"
    "uniform uvec2 octo_object_labels;\n"
    "void octo_emit_with(mat3x4 rows, uvec2 labels, vec3 position, uint index, vec2 uv) {\n"
    "    octo_labels = uvec3(labels.x, index, labels.y);\n"
    "    octo_position = vec4(position, 1.0) * rows;\n"
    "    octo_magnitude = vec4(abs(position), 1.0) * mat3x4(abs(rows[0]), abs(rows[1]), abs(rows[2]));\n"
    "    octo_uv = uv;\n"
    "    gl_Position = vec4(octo_position.xy, 0.0, octo_clip_w(octo_position));\n"
    "}\n"
    "void octo_emit(vec3 position, uint index, vec2 uv) {\n"
    "    mat3x4 rows = mat3x4(octo_to_crop[0], octo_to_crop[1], octo_to_crop[2]);\n"
    "    octo_emit_with(rows, octo_object_labels, position, index, uv);\n"
    "}\n"
    "#line 1\n";

#define INSTANCED_INPUTS                                                                                               \
    "layout(location = 0) in vec3 position;\n"                                                                         \
    "layout(location = 1) in vec3 extra;\n"                                                                            \
    "layout(location = 2) in uvec2 labels;\n"                                                                          \
    "layout(location = 3) in mat3x4 to_crop;\n"

/* ES 3.0 has no gl_PrimitiveID, so meshes are drawn without indices and the vertex number names the primitive. */
static const char surface_source[] =
    INSTANCED_INPUTS
    "void main() {\n"
    "    octo_emit_with(to_crop, labels, position, uint(gl_VertexID / 3), extra.xy);\n"
    "}\n";

/* The slabs are the adjugate of the matrix, so a flat box needs no division, and has no inside. */
static const char box_source[] =
    INSTANCED_INPUTS
    "flat out mat3x4 octo_slabs;\n"
    "flat out float octo_extent;\n"
    "flat out vec3 octo_centre;\n"
    "void main() {\n"
    "    octo_emit_with(to_crop, labels, position, 0u, vec2(0.0));\n"
    "    mat3 edges = transpose(mat3(to_crop));\n"
    "    vec3 size = max(abs(edges[0]) + abs(edges[1]) + abs(edges[2]), 1e-30);\n"
    "    vec3 x = edges[0] / size, y = edges[1] / size, z = edges[2] / size;\n"
    "    octo_slabs = mat3x4(cross(y, z) / size, 0.0, cross(z, x) / size, 0.0, cross(x, y) / size, 0.0);\n"
    "    octo_extent = 0.5 * abs(dot(x, cross(y, z)));\n"
    "    octo_centre = vec3(to_crop[0].w, to_crop[1].w, to_crop[2].w);\n"
    "}\n";

/* A segment from `position` to `extra` is clipped, and becomes a rectangle that the fragment shader rounds off. */
static const char wide_line_source[] =
    INSTANCED_INPUTS
    "flat out vec3 octo_from, octo_to;\n"
    "const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));\n"
    "void main() {\n"
    "    octo_emit_with(to_crop, labels, max(abs(position), abs(extra)), uint(gl_VertexID / 6), vec2(0.0));\n"
    "    vec3 a = vec4(position, 1.0) * to_crop, b = vec4(extra, 1.0) * to_crop;\n"
    "    vec2 span = vec2(0.0, 1.0);\n"
    "    for (uint i = 0u; i < labels.y; i++) {\n"
    "        float slack = octo_epsilon * dot(abs(octo_planes[i]), vec4(octo_magnitude, 1.0));\n"
    "        span = octo_clip(span, dot(octo_planes[i], vec4(a, 1.0)) + slack, dot(octo_planes[i].xyz, b - a));\n"
    "    }\n"
    /* Clipping some way outside the region keeps the ends in front of the eye, and their pixels small. */
    "    vec4 side = 2.0 + octo_frame.z / octo_frame.xyxy;\n"
    "    vec4 start = side * octo_clip_w(a) + vec4(a.xy, -a.xy), end = side * octo_clip_w(b) + vec4(b.xy, -b.xy);\n"
    "    for (int i = 0; i < 4; i++) span = octo_clip(span, start[i], end[i] - start[i]);\n"
    "    gl_Position = vec4(0.0, 0.0, 2.0, 1.0);\n"
    "    if (span.x > span.y) return;\n"
    "    span = a.z <= b.z ? span : span.yx;\n"
    "    octo_from = mix(a, b, span.x);\n"
    "    octo_to = mix(a, b, span.y);\n"
    "    vec2 w = vec2(octo_clip_w(octo_from), octo_clip_w(octo_to));\n"
    "    if (min(w.x, w.y) <= 0.0) return;\n"
    "    vec2 from = octo_from.xy / w.x * octo_frame.xy, to = octo_to.xy / w.y * octo_frame.xy;\n"
    "    vec2 along = length(to - from) > 1e-3 ? normalize(to - from) : vec2(1.0, 0.0);\n"
    "    vec2 corner = corners[gl_VertexID % 6];\n"
    "    vec2 shift = (corner.x * along + corner.y * vec2(-along.y, along.x)) * (octo_frame.z + 0.5);\n"
    "    gl_Position = vec4(((corner.x < 0.0 ? from : to) + shift) / octo_frame.xy, 0.0, 1.0);\n"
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
    const char *const parts[] = {octo_gl_has(gl, OCTO_GL_DESKTOP) ? VERSION_330_CORE : VERSION_300_ES, shared_source,
                                 prelude, source};
    const GLuint shader = gl->CreateShader(stage);
    GLint is_compiled = GL_FALSE;
    gl->ShaderSource(shader, 4, parts, NULL);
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
    const octo_status status = link(gl, &job, vertex_source, "#define SURFACES\n");
    if (status == OCTO_OK) {
        *program = job.program;
    }
    return status;
}

octo_status octo_gl_link_own_program(const octo_gl_functions *gl, octo_gl_program_kind kind, octo_gl_program *program)
{
    static const struct {
        const char *vertex_source, *defines;
    } kinds[] = {
        [OCTO_GL_SURFACES] = {surface_source, "#define SURFACES\n"},
        [OCTO_GL_BOXES] = {box_source, "#define BOXES\n"},
        [OCTO_GL_WIDE_LINES] = {wide_line_source, ""},
    };
    build job = {0};
    const octo_status status = link(gl, &job, kinds[kind].vertex_source, kinds[kind].defines);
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
        .frame = find(name, "octo_frame"),
        .ranking = find(name, "octo_ranking"),
        .reach = find(name, "octo_reach"),
        .planes = find(name, "octo_planes"),
        .to_crop = find(name, "octo_to_crop"),
        .labels = find(name, "octo_object_labels"),
        .masks = {find(name, "octo_alpha_mask"), find(name, "octo_tile_mask")},
        .mask_shapes = {find(name, "octo_alpha_shape"), find(name, "octo_tile_shape")},
    };
}
