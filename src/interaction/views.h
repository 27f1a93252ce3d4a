/* A manager's views, and the rays through them. */
#ifndef OCTO_INTERACTION_VIEWS_H
#define OCTO_INTERACTION_VIEWS_H

#include "interaction/pointer.h"
#include "query/screen_query.h"

#include <octopick/view.h>

/* The pointers in `view` and `display` lead to the copies beside them. */
typedef struct octo_stored_view {
    octo_view view;
    octo_display display;
    octo_distortion distortion;
    octo_rect area; /* of the framebuffer */
} octo_stored_view;

typedef struct octo_view_table {
    octo_stored_view *items[OCTO_MAX_VIEWS];
    uint32_t end;           /* no view has ever had this number, or a higher one */
    octo_stored_view first; /* the room for view 0, so that setting the camera cannot fail */
} octo_view_table;

/* NULL if there is no such view. */
const octo_stored_view *octo_view_find(const octo_manager *manager, uint32_t number);

/* The view that holds an input's position, or OCTO_NO_INDEX. */
uint32_t octo_view_at(const octo_manager *manager, const octo_input *input);

/*
 * Fills all of an aim but its hit, for an input's position as one view sees it. The view need not exist.
 * Where a pointer on a screen can pick, `sight` is set too, and holds until the views change.
 */
void octo_aim_in_view(const octo_manager *manager, const octo_input *input, uint32_t number, octo_aim *aim,
                      octo_screen_query *sight);

void octo_views_free(octo_manager *manager);

#endif
