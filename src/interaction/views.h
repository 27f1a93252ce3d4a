/* A manager's views, and the rays through them. */
#ifndef OCTO_INTERACTION_VIEWS_H
#define OCTO_INTERACTION_VIEWS_H

#include "interaction/pointer.h"
#include "query/common/screen_query.h"

#include <octopick/view.h>

/* The pointers in `view` and `display` point to the copies in this struct. */
typedef struct octo_stored_view {
    octo_view view;
    octo_display display;
    octo_distortion distortion;
    octo_rect area; /* of the framebuffer */
} octo_stored_view;

typedef struct octo_view_table {
    octo_stored_view *items[OCTO_MAX_VIEWS];
    uint32_t end;           /* no view has ever had this number, or a higher one */
    octo_stored_view first; /* the storage of view 0, so that setting the camera cannot fail */
} octo_view_table;

/* NULL if there is no such view. */
const octo_stored_view *octo_view_find(const octo_manager *manager, uint32_t number);

/* The view that holds an input's position, or OCTO_NO_INDEX. */
uint32_t octo_view_at(const octo_manager *manager, const octo_input *input);

/*
 * Fills all of `pick` but its hit, for an input's position in one view. The view need not exist. If a screen pointer
 * can pick, `query` is set too, and stays valid until the views change.
 */
void octo_pointer_pick_init(const octo_manager *manager, const octo_input *input, uint32_t number,
                            octo_pointer_pick *pick, octo_screen_query *query);

void octo_views_free(octo_manager *manager);

#endif
