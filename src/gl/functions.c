#include "gl/functions.h"

#include "base/strict_math.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct function_entry {
    const char *name;
    size_t offset;
} function_entry;

#define ENTRY(type, name) {"gl" #name, offsetof(octo_gl_functions, name)},
#define END                                                                                                            \
    {                                                                                                                  \
        NULL, 0                                                                                                        \
    }

static const function_entry common_functions[] = {OCTO_GL_COMMON_FUNCTIONS(ENTRY) END};
static const function_entry desktop_functions[] = {OCTO_GL_DESKTOP_FUNCTIONS(ENTRY) END};
static const function_entry es_functions[] = {ENTRY(PFNGLDEPTHRANGEFPROC, DepthRangef) END};
static const function_entry per_buffer_functions[] = {OCTO_GL_PER_BUFFER_FUNCTIONS(ENTRY) END};
static const function_entry per_viewport_functions[] = {OCTO_GL_PER_VIEWPORT_FUNCTIONS(ENTRY) END};

/* ISO C has no cast from an object pointer to a function pointer. */
static bool load_function(octo_gl_loader loader, const char *name, void *function)
{
    void *address = loader(name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

/* `suffix` is that of the extension that has the functions, or empty. */
static bool load_functions(octo_gl_loader loader, const function_entry *entries, const char *suffix,
                           octo_gl_functions *gl)
{
    for (; entries->name; entries++) {
        char name[64];
        (void)snprintf(name, sizeof name, "%s%s", entries->name, suffix);
        if (!load_function(loader, name, (char *)gl + entries->offset)) {
            return false;
        }
    }
    return true;
}

/* "4.5 (Core Profile) Mesa" gives 45. */
static long parse_version(const char *text)
{
    char *rest = NULL;
    const long major = strtol(text, &rest, 10);
    return *rest == '.' ? major * 10 + (rest[1] - '0') : 0;
}

static bool has_extension(const octo_gl_functions *gl, const char *name)
{
    GLint count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        if (strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0) {
            return true;
        }
    }
    return false;
}

/* The extensions that add only a switch or a pixel store, and no function that the pass needs. */
static unsigned find_switches(const octo_gl_functions *gl)
{
    static const struct {
        const char *name;
        octo_gl_feature feature;
    } extensions[] = {
        {"GL_ANGLE_pack_reverse_row_order", OCTO_GL_PACK_REVERSE},
        {"GL_APPLE_clip_distance", OCTO_GL_CLIP_DISTANCES},
        {"GL_ARB_compatibility", OCTO_GL_COMPATIBILITY},
        {"GL_EXT_clip_cull_distance", OCTO_GL_CLIP_DISTANCES},
        {"GL_EXT_depth_bounds_test", OCTO_GL_DEPTH_BOUNDS},
        {"GL_EXT_depth_clamp", OCTO_GL_DEPTH_CLAMP},
        {"GL_INTEL_conservative_rasterization", OCTO_GL_CONSERVATIVE_INTEL},
        {"GL_MESA_pack_invert", OCTO_GL_PACK_INVERT},
        {"GL_NV_conservative_raster", OCTO_GL_CONSERVATIVE_NV},
    };
    unsigned features = 0;
    for (size_t i = 0; i < sizeof extensions / sizeof extensions[0]; i++) {
        features |= has_extension(gl, extensions[i].name) ? (unsigned)extensions[i].feature : 0;
    }
    return features;
}

/* A loader may return an address for any name, so the version and the extensions decide what exists. */
static bool load_desktop(octo_gl_loader loader, long version, octo_gl_functions *gl)
{
    gl->features =
        find_switches(gl) | OCTO_GL_DESKTOP | OCTO_GL_PER_BUFFER | OCTO_GL_DEPTH_CLAMP | OCTO_GL_CLIP_DISTANCES;
    if ((version >= 45 || has_extension(gl, "GL_ARB_clip_control")) &&
        load_function(loader, "glClipControl", &gl->ClipControl)) {
        gl->features |= OCTO_GL_CLIP_CONTROL;
    }
    if ((version >= 41 || has_extension(gl, "GL_ARB_viewport_array")) &&
        load_functions(loader, per_viewport_functions, "", gl) &&
        load_function(loader, "glDepthRangeIndexed", &gl->DepthRangeIndexed)) {
        gl->features |= OCTO_GL_PER_VIEWPORT;
    }
    return load_functions(loader, desktop_functions, "", gl) && load_functions(loader, per_buffer_functions, "", gl);
}

static bool load_es(octo_gl_loader loader, long version, octo_gl_functions *gl)
{
    gl->features = find_switches(gl);
    if ((version >= 32 && load_functions(loader, per_buffer_functions, "", gl)) ||
        (has_extension(gl, "GL_OES_draw_buffers_indexed") && load_functions(loader, per_buffer_functions, "OES", gl)) ||
        (has_extension(gl, "GL_EXT_draw_buffers_indexed") && load_functions(loader, per_buffer_functions, "EXT", gl))) {
        gl->features |= OCTO_GL_PER_BUFFER;
    }
    if (has_extension(gl, "GL_EXT_clip_control") && load_function(loader, "glClipControlEXT", &gl->ClipControl)) {
        gl->features |= OCTO_GL_CLIP_CONTROL;
    }
    if (has_extension(gl, "GL_OES_viewport_array") && load_functions(loader, per_viewport_functions, "OES", gl) &&
        load_function(loader, "glDepthRangeIndexedfOES", &gl->DepthRangeIndexedf) &&
        load_function(loader, "glEnableiOES", &gl->Enablei) && load_function(loader, "glDisableiOES", &gl->Disablei)) {
        gl->features |= OCTO_GL_PER_VIEWPORT;
    }
    return load_functions(loader, es_functions, "", gl);
}

octo_status octo_gl_load(octo_gl_loader loader, octo_gl_functions *gl)
{
    static const char es_prefix[] = "OpenGL ES ";
    PFNGLGETSTRINGPROC get_string = NULL;
    if (!load_function(loader, "glGetString", &get_string)) {
        return OCTO_ERROR_GL_FUNCTION_MISSING;
    }
    const char *text = (const char *)get_string(GL_VERSION);
    if (!text) {
        return OCTO_ERROR_GL_TOO_OLD;
    }
    const bool is_es = strncmp(text, es_prefix, strlen(es_prefix)) == 0;
    const long version = parse_version(is_es ? text + strlen(es_prefix) : text);
    if (version < (is_es ? 30 : 33)) {
        return OCTO_ERROR_GL_TOO_OLD;
    }
    *gl = (octo_gl_functions){0};
    const bool is_whole = load_functions(loader, common_functions, "", gl) &&
                          (is_es ? load_es(loader, version, gl) : load_desktop(loader, version, gl));
    return is_whole ? OCTO_OK : OCTO_ERROR_GL_FUNCTION_MISSING;
}

octo_status octo_gl_allocate_buffer(const octo_gl_functions *gl, GLenum target, uint64_t size, GLenum usage)
{
    GLint64 held = 0;
    gl->BufferData(target, (GLsizeiptr)size, NULL, usage);
    gl->GetBufferParameteri64v(target, GL_BUFFER_SIZE, &held);
    return (uint64_t)held == size ? OCTO_OK : OCTO_ERROR_GL_FAILED;
}
