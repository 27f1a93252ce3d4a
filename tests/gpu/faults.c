#include "faults.h"

#include "rig.h"

#include <SDL.h>

static gl_faults wanted;
static size_t fences;
static size_t maps;

gl_faults *faults(void)
{
    return &wanted;
}

size_t fences_alive(void)
{
    return fences;
}

size_t buffers_mapped(void)
{
    return maps;
}

static const GLubyte *get_string(GLenum name)
{
    if (wanted.version) {
        return wanted.version[0] ? (const GLubyte *)wanted.version : NULL;
    }
    return glGetString(name);
}

static GLsync fence_sync(GLenum condition, GLbitfield flags)
{
    fences += !wanted.refuses_fences;
    return wanted.refuses_fences ? NULL : glFenceSync(condition, flags);
}

static void delete_sync(GLsync fence)
{
    fences -= fence != NULL;
    glDeleteSync(fence);
}

/* Without a fault it waits, so that no test depends on the renderer's speed. */
static GLenum client_wait_sync(GLsync fence, GLbitfield flags, GLuint64 timeout)
{
    assert_int_equal(timeout, 0);
    if (wanted.is_slow || wanted.fences_break) {
        return wanted.is_slow ? GL_TIMEOUT_EXPIRED : GL_WAIT_FAILED;
    }
    glFinish();
    return glClientWaitSync(fence, flags, timeout);
}

static void *map_buffer_range(GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access)
{
    maps++;
    return wanted.refuses_maps ? NULL : glMapBufferRange(target, offset, length, access);
}

static GLenum check_framebuffer_status(GLenum target)
{
    return wanted.refuses_targets ? GL_FRAMEBUFFER_UNSUPPORTED : glCheckFramebufferStatus(target);
}

static void buffer_data(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    if (target != wanted.refused_storage) {
        glBufferData(target, size, data, usage);
    }
}

void *faulty_loader(const char *name)
{
    typedef void (*function)(void);
    static const struct {
        const char *name;
        function replacement;
    } replacements[] = {
        {"glGetString", (function)get_string},
        {"glFenceSync", (function)fence_sync},
        {"glDeleteSync", (function)delete_sync},
        {"glClientWaitSync", (function)client_wait_sync},
        {"glMapBufferRange", (function)map_buffer_range},
        {"glCheckFramebufferStatus", (function)check_framebuffer_status},
        {"glBufferData", (function)buffer_data},
    };
    if (wanted.missing_function && SDL_strcmp(name, wanted.missing_function) == 0) {
        return NULL;
    }
    void *address = SDL_GL_GetProcAddress(name);
    for (size_t i = 0; i < COUNT_OF(replacements); i++) {
        if (SDL_strcmp(name, replacements[i].name) == 0) {
            SDL_memcpy(&address, &replacements[i].replacement, sizeof address);
        }
    }
    return address;
}
