/* The table of objects that the app draws itself. */
#include "gl/picker.h"

#include <octopick/picker.h>

octo_gl_drawer_entry *octo_gl_find_drawer(const octo_gl_picker *picker, octo_object object)
{
    const uint32_t *position = octo_map_find(&picker->drawer_positions, object);
    return position ? &picker->drawers.items[*position] : NULL;
}

/* The last entry takes its place. */
static void remove_drawer(octo_gl_picker *picker, octo_gl_drawer_entry *entry)
{
    const octo_object object = entry->object;
    *entry = picker->drawers.items[--picker->drawers.count];
    *octo_map_find(&picker->drawer_positions, entry->object) = (uint32_t)(entry - picker->drawers.items);
    octo_map_remove(&picker->drawer_positions, object);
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
    octo_gl_drawer_entry *entry = octo_gl_find_drawer(picker, object);
    if (!entry) {
        OCTO_TRY(octo_map_reserve(&picker->drawer_positions, &picker->heap));
        OCTO_TRY(OCTO_ARRAY_RESERVE(&picker->heap, &picker->drawers, picker->drawers.count + 1));
        octo_map_add(&picker->drawer_positions, object, (uint32_t)picker->drawers.count);
        entry = &picker->drawers.items[picker->drawers.count++];
    }
    entry->object = object;
    entry->drawer = *drawer;
    entry->program = drawer->program ? octo_gl_describe_program(gl, drawer->program) : (octo_gl_program){0};
    return OCTO_OK;
}

octo_status octo_gl_picker_set_drawer(octo_gl_picker *picker, octo_object object, const octo_gl_drawer *drawer)
{
    OCTO_TRY(octo_gl_check_picker(picker));
    if (!octo_object_exists(picker->scene, object)) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    octo_gl_drawer_entry *entry = octo_gl_find_drawer(picker, object);
    if (drawer) {
        OCTO_TRY(add_drawer(picker, object, drawer));
    } else if (entry) {
        remove_drawer(picker, entry);
    }
    return picker->manager ? octo_manager_pick_again(picker->manager) : OCTO_OK;
}

void octo_gl_remove_dead_drawers(octo_gl_picker *picker)
{
    for (size_t i = picker->drawers.count; i > 0; i--) {
        if (!octo_object_exists(picker->scene, picker->drawers.items[i - 1].object)) {
            remove_drawer(picker, &picker->drawers.items[i - 1]);
        }
    }
}
