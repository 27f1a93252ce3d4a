/* A batch's read-back, and its end. */
#include "gl/batch.h"

#include "gl/state.h"

static void free_read_back(const octo_gl_functions *gl, octo_heap *heap, octo_gl_batch *batch)
{
    for (size_t i = 0; i < batch->objects.count; i++) {
        octo_mesh_release(batch->objects.items[i].mesh);
    }
    OCTO_ARRAY_FREE(heap, &batch->objects);
    OCTO_ARRAY_FREE(heap, &batch->regions);
    OCTO_ARRAY_FREE(heap, &batch->samples);
    OCTO_ARRAY_FREE(heap, &batch->section_planes);
    OCTO_ARRAY_FREE(heap, &batch->selected);
    OCTO_ARRAY_FREE(heap, &batch->cast_layer);
    gl->DeleteBuffers(1, &batch->buffer);
    gl->DeleteSync(batch->fence);
    batch->buffer = 0;
    batch->fence = NULL;
}

void octo_gl_free_batch(const octo_gl_functions *gl, octo_heap *heap, octo_gl_batch *batch)
{
    free_read_back(gl, heap, batch);
    OCTO_ARRAY_FREE(heap, &batch->hits);
    octo_free(heap, batch, 1, sizeof *batch);
}

/* Mapping the buffer waits for the GPU, if it has not finished. */
static void read_back(const octo_gl_functions *gl, octo_gl_batch *batch)
{
    const GLuint bound = octo_gl_get_unsigned(gl, GL_PIXEL_PACK_BUFFER_BINDING);
    const GLsizeiptr size = (GLsizeiptr)octo_gl_buffer_size(batch);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, batch->buffer);
    const uint32_t *texels = gl->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, size, GL_MAP_READ_BIT);
    if (texels) {
        octo_gl_resolve(batch, texels);
    }
    if (!texels || !gl->UnmapBuffer(GL_PIXEL_PACK_BUFFER)) {
        batch->status = OCTO_ERROR_GL_FAILED;
    }
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, bound);
}

bool octo_gl_finish_batch(const octo_gl_functions *gl, octo_heap *heap, octo_gl_batch *batch, bool may_wait)
{
    if (batch->is_finished) {
        return false;
    }
    const GLenum fence = batch->fence ? gl->ClientWaitSync(batch->fence, 0, 0) : GL_ALREADY_SIGNALED;
    if (fence == GL_TIMEOUT_EXPIRED && !may_wait) {
        return false;
    }
    if (fence == GL_WAIT_FAILED) {
        batch->status = OCTO_ERROR_GL_FAILED;
    } else if (batch->fence) {
        read_back(gl, batch);
    }
    if (!batch->fence || batch->status != OCTO_OK) {
        octo_gl_resolve(batch, NULL);
    }
    free_read_back(gl, heap, batch);
    batch->is_finished = true;
    return fence == GL_TIMEOUT_EXPIRED;
}
