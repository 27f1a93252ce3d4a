/* A picker's creation and destruction. */
#include "gl/picker.h"

#include "gl/state.h"

#include <octopick/builders.h>
#include <octopick/picker.h>

#define DEFAULT_CACHE_SIZE ((size_t)256 << 20)

static octo_status make_target(octo_gl_picker *picker)
{
    static const GLenum formats[] = {GL_RGBA32UI, GL_DEPTH_COMPONENT32F};
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    const octo_gl_functions *gl = &picker->gl;
    gl->GenRenderbuffers(2, picker->renderbuffers);
    for (size_t i = 0; i < 2; i++) {
        gl->BindRenderbuffer(GL_RENDERBUFFER, picker->renderbuffers[i]);
        gl->RenderbufferStorage(GL_RENDERBUFFER, formats[i], OCTO_GL_TARGET_SIDE, OCTO_GL_TARGET_SIDE);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, picker->renderbuffers[i]);
    }
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ? OCTO_OK : OCTO_ERROR_GL_FAILED;
}

static void make_vertex_array(octo_gl_picker *picker)
{
    const octo_gl_functions *gl = &picker->gl;
    gl->GenBuffers(1, &picker->instance_buffer);
    gl->GenVertexArrays(1, &picker->vertex_array);
    gl->BindVertexArray(picker->vertex_array);
    for (GLuint attribute = 0; attribute < OCTO_GL_TO_CROP + 3; attribute++) {
        gl->EnableVertexAttribArray(attribute);
        gl->VertexAttribDivisor(attribute, attribute >= OCTO_GL_LABELS);
    }
}

static octo_status make_gl_objects(octo_gl_picker *picker)
{
    const octo_gl_functions *gl = &picker->gl;
    octo_gl_state saved;
    gl->GenFramebuffers(1, &picker->framebuffer);
    octo_gl_enter_state(gl, picker->framebuffer, &saved);
    make_vertex_array(picker);
    const octo_status status = make_target(picker);
    octo_gl_set_state(gl, &saved);
    OCTO_TRY(status);
    for (size_t kind = 0; kind < OCTO_GL_PROGRAM_KINDS; kind++) {
        OCTO_TRY(octo_gl_link_own_program(gl, (octo_gl_program_kind)kind, &picker->programs[kind]));
    }
    return OCTO_OK;
}

octo_status octo_gl_picker_create(octo_scene *scene, const octo_gl_picker_desc *desc, octo_gl_picker **picker)
{
    if (!scene || !desc || !desc->get_proc_address || !picker) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_gl_picker start = {.scene = scene, .cache_size = desc->cache_size ? desc->cache_size : DEFAULT_CACHE_SIZE};
    OCTO_TRY(octo_heap_init(&start.heap, desc->allocator));
    OCTO_TRY(octo_gl_load(desc->get_proc_address, &start.gl));
    octo_gl_picker *made = octo_allocate(&start.heap, 1, sizeof start);
    if (!made) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *made = start;
    made->cache = (octo_gl_cache){.gl = &made->gl, .heap = &made->heap};
    octo_status status = octo_mesh_create_box(&(octo_box_desc){.allocator = desc->allocator}, &made->cube);
    status = status == OCTO_OK ? make_gl_objects(made) : status;
    if (status != OCTO_OK) {
        octo_gl_picker_destroy(made);
        return status;
    }
    *picker = made;
    return OCTO_OK;
}

static void free_picker(octo_gl_picker *picker)
{
    const octo_gl_functions *gl = &picker->gl;
    octo_heap *heap = &picker->heap;
    for (octo_ticket cursor = 0; picker->batches.item_count > 0;) {
        octo_gl_free_batch(gl, heap, octo_ticket_queue_seek(&picker->batches, &cursor, picker->batches.last_ticket));
        octo_ticket_queue_remove(&picker->batches, cursor);
    }
    octo_ticket_queue_free(&picker->batches, heap);
    octo_gl_clear_cache(&picker->cache);
    octo_mesh_release(picker->cube);
    for (size_t kind = 0; kind < OCTO_GL_PROGRAM_KINDS; kind++) {
        gl->DeleteProgram(picker->programs[kind].name);
    }
    gl->DeleteVertexArrays(1, &picker->vertex_array);
    gl->DeleteBuffers(1, &picker->instance_buffer);
    gl->DeleteFramebuffers(1, &picker->framebuffer);
    gl->DeleteRenderbuffers(2, picker->renderbuffers);
    OCTO_ARRAY_FREE(heap, &picker->drawers);
    OCTO_ARRAY_FREE(heap, &picker->candidates);
    OCTO_ARRAY_FREE(heap, &picker->items);
    OCTO_ARRAY_FREE(heap, &picker->instances);
    OCTO_ARRAY_FREE(heap, &picker->pointer_picks);
    octo_map_free(&picker->drawer_positions, heap);
    octo_free(heap, picker, 1, sizeof *picker);
}

void octo_gl_leave_manager(octo_gl_picker *picker)
{
    if (picker->manager) {
        (void)octo_manager_set_picker(picker->manager, NULL, NULL);
    }
    picker->manager = NULL;
}

void octo_gl_picker_destroy(octo_gl_picker *picker)
{
    if (!picker) {
        return;
    }
    octo_gl_leave_manager(picker);
    if (octo_guard_request_destroy(&picker->guard)) {
        free_picker(picker);
    }
}

octo_status octo_gl_check_picker(const octo_gl_picker *picker)
{
    if (!picker) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    return picker->is_drawing ? OCTO_ERROR_IN_CALLBACK : OCTO_OK;
}

void octo_gl_hold(octo_gl_picker *picker)
{
    octo_guard_hold(&picker->guard);
}

void octo_gl_release(octo_gl_picker *picker)
{
    if (octo_guard_release(&picker->guard)) {
        octo_gl_leave_manager(picker);
        free_picker(picker);
    }
}

octo_status octo_gl_picker_clear_cache(octo_gl_picker *picker)
{
    OCTO_TRY(octo_gl_check_picker(picker));
    octo_gl_clear_cache(&picker->cache);
    return OCTO_OK;
}

octo_status octo_gl_picker_get_stats(const octo_gl_picker *picker, octo_gl_stats *stats)
{
    if (!picker || !stats) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *stats = picker->stats;
    stats->batches = picker->batches.item_count;
    stats->cached_bytes = picker->cache.bytes;
    return OCTO_OK;
}
