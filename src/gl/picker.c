/* A picker's life, and its drawers. */
#include "picker.h"

#include "state.h"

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
    for (GLuint attribute = 0; attribute < OCTO_GL_MODEL_VIEW + 3; attribute++) {
        gl->EnableVertexAttribArray(attribute);
        gl->VertexAttribDivisor(attribute, attribute >= OCTO_GL_OBJECT_ID);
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
    OCTO_GL_TRY(status);
    OCTO_GL_TRY(octo_gl_link_own_program(gl, OCTO_GL_SURFACES, &picker->surfaces));
    return octo_gl_link_own_program(gl, OCTO_GL_BANDS, &picker->bands);
}

static void make_arrays(octo_gl_picker *picker)
{
    const octo_allocator *allocator = &picker->allocator;
    picker->cache = octo_gl_empty_cache(&picker->gl, allocator);
    picker->drawers = OCTO_GL_ARRAY(allocator, octo_gl_drawer_entry);
    picker->frames = OCTO_GL_ARRAY(allocator, octo_gl_frame);
    picker->candidates = OCTO_GL_ARRAY(allocator, octo_object);
    picker->items = OCTO_GL_ARRAY(allocator, octo_gl_item);
    picker->instances = OCTO_GL_ARRAY(allocator, uint8_t);
}

octo_status octo_gl_picker_create(octo_scene *scene, const octo_gl_picker_desc *desc, octo_gl_picker **picker)
{
    if (!scene || !desc || !desc->get_proc_address || !picker) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_gl_picker start = {.scene = scene, .cache_size = desc->cache_size ? desc->cache_size : DEFAULT_CACHE_SIZE};
    OCTO_GL_TRY(octo_gl_choose_allocator(desc->allocator, &start.allocator));
    OCTO_GL_TRY(octo_gl_load(desc->get_proc_address, &start.gl));
    octo_gl_picker *made = start.allocator.allocate(sizeof start, _Alignof(octo_gl_picker), start.allocator.context);
    if (!made) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *made = start;
    make_arrays(made);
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
    octo_gl_drop_frames(picker);
    octo_gl_clear_cache(&picker->cache);
    octo_mesh_release(picker->cube);
    gl->DeleteProgram(picker->surfaces.name);
    gl->DeleteProgram(picker->bands.name);
    gl->DeleteVertexArrays(1, &picker->vertex_array);
    gl->DeleteBuffers(1, &picker->instance_buffer);
    gl->DeleteFramebuffers(1, &picker->framebuffer);
    gl->DeleteRenderbuffers(2, picker->renderbuffers);
    octo_gl_array_free(&picker->drawers);
    octo_gl_array_free(&picker->candidates);
    octo_gl_array_free(&picker->items);
    octo_gl_array_free(&picker->instances);
    octo_gl_array_free(&picker->questions);
    picker->allocator.release(picker, sizeof *picker, picker->allocator.context);
}

void octo_gl_picker_destroy(octo_gl_picker *picker)
{
    if (!picker) {
        return;
    }
    picker->is_destroyed = true;
    octo_gl_leave_manager(picker);
    if (picker->calls_under_way == 0) {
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

void octo_gl_begin_call(octo_gl_picker *picker)
{
    picker->calls_under_way++;
}

void octo_gl_end_call(octo_gl_picker *picker)
{
    picker->calls_under_way--;
    if (picker->is_destroyed) {
        octo_gl_picker_destroy(picker);
    }
}

octo_status octo_gl_picker_create_program(octo_gl_picker *picker, const char *vertex_source, uint32_t *program,
                                          char *log, size_t log_size)
{
    if (!picker || !vertex_source || !program || (!log && log_size > 0)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    return octo_gl_link_program(&picker->gl, vertex_source, program, log, log_size);
}

static octo_status add_drawer(octo_gl_picker *picker, octo_object object, const octo_gl_drawer *drawer)
{
    const octo_gl_functions *gl = &picker->gl;
    if (!drawer->draw) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (drawer->program != 0 && !gl->IsProgram(drawer->program)) {
        return OCTO_ERROR_GL_FAILED;
    }
    octo_gl_drawer_entry *entry = octo_gl_table_put(&picker->drawers, object);
    if (!entry) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    entry->drawer = *drawer;
    entry->program = drawer->program ? octo_gl_describe_program(gl, drawer->program) : (octo_gl_program){0};
    return OCTO_OK;
}

octo_status octo_gl_picker_set_drawer(octo_gl_picker *picker, octo_object object, const octo_gl_drawer *drawer)
{
    OCTO_GL_TRY(octo_gl_check_picker(picker));
    if (!octo_object_exists(picker->scene, object)) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    const octo_gl_drawer_entry *entry = octo_gl_table_find(&picker->drawers, object);
    if (drawer) {
        OCTO_GL_TRY(add_drawer(picker, object, drawer));
    } else if (entry) {
        octo_gl_array_remove(&picker->drawers, entry);
    }
    return picker->manager ? octo_manager_pick_again(picker->manager) : OCTO_OK;
}

void octo_gl_forget_dead_drawers(octo_gl_picker *picker)
{
    octo_gl_drawer_entry *entries = picker->drawers.items;
    size_t kept = 0;
    for (size_t i = 0; i < picker->drawers.count; i++) {
        if (octo_object_exists(picker->scene, entries[i].object)) {
            entries[kept++] = entries[i];
        }
    }
    picker->drawers.count = kept;
}

octo_status octo_gl_picker_clear_cache(octo_gl_picker *picker)
{
    OCTO_GL_TRY(octo_gl_check_picker(picker));
    octo_gl_clear_cache(&picker->cache);
    return OCTO_OK;
}

octo_status octo_gl_picker_get_stats(const octo_gl_picker *picker, octo_gl_stats *stats)
{
    if (!picker || !stats) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *stats = picker->stats;
    stats->batches = picker->frames.count;
    stats->cached_bytes = picker->cache.bytes;
    return OCTO_OK;
}
