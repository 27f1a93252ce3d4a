/* The once-a-frame call. */
#include "gl/picker.h"

octo_status octo_gl_picker_process(octo_gl_picker *picker)
{
    OCTO_TRY(octo_gl_check_picker(picker));
    if (picker->is_delivering) {
        return OCTO_ERROR_IN_CALLBACK;
    }
    octo_gl_hold(picker);
    picker->is_delivering = true;
    const octo_status delivered = octo_gl_deliver(picker);
    picker->is_delivering = false;
    octo_gl_remove_dead_drawers(picker);
    const octo_status collected = picker->manager ? octo_gl_collect_pointer_picks(picker) : OCTO_OK;
    octo_gl_release(picker);
    return delivered != OCTO_OK ? delivered : collected;
}
