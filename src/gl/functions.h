/* The OpenGL functions that the picker calls, and what the context can do. Only types come from the GL header. */
#ifndef OCTO_GL_FUNCTIONS_H
#define OCTO_GL_FUNCTIONS_H

#include <octopick/gl.h>

#include <GL/glcorearb.h>

#define OCTO_GL_COMMON_FUNCTIONS(X)                                                                                    \
    X(PFNGLACTIVETEXTUREPROC, ActiveTexture)                                                                           \
    X(PFNGLATTACHSHADERPROC, AttachShader)                                                                             \
    X(PFNGLBINDBUFFERPROC, BindBuffer)                                                                                 \
    X(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer)                                                                       \
    X(PFNGLBINDRENDERBUFFERPROC, BindRenderbuffer)                                                                     \
    X(PFNGLBINDSAMPLERPROC, BindSampler)                                                                               \
    X(PFNGLBINDTEXTUREPROC, BindTexture)                                                                               \
    X(PFNGLBINDVERTEXARRAYPROC, BindVertexArray)                                                                       \
    X(PFNGLBUFFERDATAPROC, BufferData)                                                                                 \
    X(PFNGLBUFFERSUBDATAPROC, BufferSubData)                                                                           \
    X(PFNGLCHECKFRAMEBUFFERSTATUSPROC, CheckFramebufferStatus)                                                         \
    X(PFNGLCLEARBUFFERFVPROC, ClearBufferfv)                                                                           \
    X(PFNGLCLEARBUFFERUIVPROC, ClearBufferuiv)                                                                         \
    X(PFNGLCLIENTWAITSYNCPROC, ClientWaitSync)                                                                         \
    X(PFNGLCOLORMASKPROC, ColorMask)                                                                                   \
    X(PFNGLCOMPILESHADERPROC, CompileShader)                                                                           \
    X(PFNGLCREATEPROGRAMPROC, CreateProgram)                                                                           \
    X(PFNGLCREATESHADERPROC, CreateShader)                                                                             \
    X(PFNGLCULLFACEPROC, CullFace)                                                                                     \
    X(PFNGLDELETEBUFFERSPROC, DeleteBuffers)                                                                           \
    X(PFNGLDELETEFRAMEBUFFERSPROC, DeleteFramebuffers)                                                                 \
    X(PFNGLDELETEPROGRAMPROC, DeleteProgram)                                                                           \
    X(PFNGLDELETERENDERBUFFERSPROC, DeleteRenderbuffers)                                                               \
    X(PFNGLDELETESHADERPROC, DeleteShader)                                                                             \
    X(PFNGLDELETESYNCPROC, DeleteSync)                                                                                 \
    X(PFNGLDELETETEXTURESPROC, DeleteTextures)                                                                         \
    X(PFNGLDELETEVERTEXARRAYSPROC, DeleteVertexArrays)                                                                 \
    X(PFNGLDEPTHFUNCPROC, DepthFunc)                                                                                   \
    X(PFNGLDEPTHMASKPROC, DepthMask)                                                                                   \
    X(PFNGLDISABLEPROC, Disable)                                                                                       \
    X(PFNGLDRAWARRAYSINSTANCEDPROC, DrawArraysInstanced)                                                               \
    X(PFNGLENABLEPROC, Enable)                                                                                         \
    X(PFNGLENABLEVERTEXATTRIBARRAYPROC, EnableVertexAttribArray)                                                       \
    X(PFNGLFENCESYNCPROC, FenceSync)                                                                                   \
    X(PFNGLFLUSHPROC, Flush)                                                                                           \
    X(PFNGLFRAMEBUFFERRENDERBUFFERPROC, FramebufferRenderbuffer)                                                       \
    X(PFNGLFRONTFACEPROC, FrontFace)                                                                                   \
    X(PFNGLGENBUFFERSPROC, GenBuffers)                                                                                 \
    X(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers)                                                                       \
    X(PFNGLGENRENDERBUFFERSPROC, GenRenderbuffers)                                                                     \
    X(PFNGLGENTEXTURESPROC, GenTextures)                                                                               \
    X(PFNGLGENVERTEXARRAYSPROC, GenVertexArrays)                                                                       \
    X(PFNGLGETBOOLEANVPROC, GetBooleanv)                                                                               \
    X(PFNGLGETBUFFERPARAMETERI64VPROC, GetBufferParameteri64v)                                                         \
    X(PFNGLGETFLOATVPROC, GetFloatv)                                                                                   \
    X(PFNGLGETINTEGERVPROC, GetIntegerv)                                                                               \
    X(PFNGLGETPROGRAMINFOLOGPROC, GetProgramInfoLog)                                                                   \
    X(PFNGLGETPROGRAMIVPROC, GetProgramiv)                                                                             \
    X(PFNGLGETSHADERINFOLOGPROC, GetShaderInfoLog)                                                                     \
    X(PFNGLGETSHADERIVPROC, GetShaderiv)                                                                               \
    X(PFNGLGETSTRINGIPROC, GetStringi)                                                                                 \
    X(PFNGLGETUNIFORMLOCATIONPROC, GetUniformLocation)                                                                 \
    X(PFNGLISENABLEDPROC, IsEnabled)                                                                                   \
    X(PFNGLISPROGRAMPROC, IsProgram)                                                                                   \
    X(PFNGLLINKPROGRAMPROC, LinkProgram)                                                                               \
    X(PFNGLMAPBUFFERRANGEPROC, MapBufferRange)                                                                         \
    X(PFNGLPIXELSTOREIPROC, PixelStorei)                                                                               \
    X(PFNGLREADPIXELSPROC, ReadPixels)                                                                                 \
    X(PFNGLRENDERBUFFERSTORAGEPROC, RenderbufferStorage)                                                               \
    X(PFNGLSCISSORPROC, Scissor)                                                                                       \
    X(PFNGLSHADERSOURCEPROC, ShaderSource)                                                                             \
    X(PFNGLTEXIMAGE2DPROC, TexImage2D)                                                                                 \
    X(PFNGLTEXPARAMETERIPROC, TexParameteri)                                                                           \
    X(PFNGLUNIFORM1IPROC, Uniform1i)                                                                                   \
    X(PFNGLUNIFORM2UIVPROC, Uniform2uiv)                                                                               \
    X(PFNGLUNIFORM4FVPROC, Uniform4fv)                                                                                 \
    X(PFNGLUNIFORM4IVPROC, Uniform4iv)                                                                                 \
    X(PFNGLUNMAPBUFFERPROC, UnmapBuffer)                                                                               \
    X(PFNGLUSEPROGRAMPROC, UseProgram)                                                                                 \
    X(PFNGLVERTEXATTRIBDIVISORPROC, VertexAttribDivisor)                                                               \
    X(PFNGLVERTEXATTRIBIPOINTERPROC, VertexAttribIPointer)                                                             \
    X(PFNGLVERTEXATTRIBPOINTERPROC, VertexAttribPointer)                                                               \
    X(PFNGLVIEWPORTPROC, Viewport)

#define OCTO_GL_DESKTOP_FUNCTIONS(X)                                                                                   \
    X(PFNGLDEPTHRANGEPROC, DepthRange)                                                                                 \
    X(PFNGLGETDOUBLEVPROC, GetDoublev)                                                                                 \
    X(PFNGLPOLYGONMODEPROC, PolygonMode)

#define OCTO_GL_PER_BUFFER_FUNCTIONS(X)                                                                                \
    X(PFNGLCOLORMASKIPROC, ColorMaski)                                                                                 \
    X(PFNGLDISABLEIPROC, Disablei)                                                                                     \
    X(PFNGLENABLEIPROC, Enablei)

#define OCTO_GL_PER_VIEWPORT_FUNCTIONS(X)                                                                              \
    X(PFNGLSCISSORINDEXEDVPROC, ScissorIndexedv)                                                                       \
    X(PFNGLVIEWPORTINDEXEDFVPROC, ViewportIndexedfv)

/* What a context has beyond OpenGL ES 3.0. */
typedef enum octo_gl_feature {
    OCTO_GL_DESKTOP = 1,
    OCTO_GL_PER_BUFFER = 2, /* Each draw buffer has its own blending and colour mask. */
    OCTO_GL_DEPTH_CLAMP = 4,
    OCTO_GL_CLIP_DISTANCES = 8,
    OCTO_GL_CLIP_CONTROL = 16,
    OCTO_GL_PER_VIEWPORT = 32, /* There is an array of viewports, each with its own scissor and depth range. */
    OCTO_GL_COMPATIBILITY = 64,
    OCTO_GL_PACK_INVERT = 128,
    OCTO_GL_PACK_REVERSE = 256,
    OCTO_GL_DEPTH_BOUNDS = 512,
    OCTO_GL_CONSERVATIVE_NV = 1024,
    OCTO_GL_CONSERVATIVE_INTEL = 2048
} octo_gl_feature;

typedef struct octo_gl_functions {
#define OCTO_GL_DECLARE(type, name) type name;
    OCTO_GL_COMMON_FUNCTIONS(OCTO_GL_DECLARE)
    OCTO_GL_DESKTOP_FUNCTIONS(OCTO_GL_DECLARE)
    OCTO_GL_PER_BUFFER_FUNCTIONS(OCTO_GL_DECLARE)
    OCTO_GL_PER_VIEWPORT_FUNCTIONS(OCTO_GL_DECLARE)
#undef OCTO_GL_DECLARE
    PFNGLDEPTHRANGEINDEXEDPROC DepthRangeIndexed; /* Not on ES, which has the next two instead. */
    PFNGLDEPTHRANGEFPROC DepthRangef;
    void(APIENTRYP DepthRangeIndexedf)(GLuint index, GLfloat near_depth, GLfloat far_depth);
    PFNGLCLIPCONTROLPROC ClipControl;
    unsigned features;
} octo_gl_functions;

octo_status octo_gl_load(octo_gl_loader loader, octo_gl_functions *gl);

static inline bool octo_gl_has(const octo_gl_functions *gl, unsigned features)
{
    return (gl->features & features) == features;
}

/* Gives the buffer bound to `target` new storage. It tells failure by the size, so the app's errors stay queued. */
octo_status octo_gl_allocate_buffer(const octo_gl_functions *gl, GLenum target, uint64_t size, GLenum usage);

/* An offset into a bound buffer, as OpenGL takes it. */
static inline void *octo_gl_offset(size_t bytes)
{
    return (void *)bytes; /* NOLINT(performance-no-int-to-ptr): OpenGL passes offsets as pointers */
}

#endif
