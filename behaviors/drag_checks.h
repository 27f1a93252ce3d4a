/* The check of a draggable's desc. */
#ifndef OCTO_BEHAVIORS_DRAG_CHECKS_H
#define OCTO_BEHAVIORS_DRAG_CHECKS_H

#include <octopick/draggable.h>

octo_status octo_draggable_check_desc(const octo_manager *manager, const octo_draggable_desc *desc);

#endif
