/* A selection in progress: its region, and where its results go. */
#ifndef OCTO_QUERY_SELECTION_H
#define OCTO_QUERY_SELECTION_H

#include "query/common/element_list.h"
#include "query/common/results.h"
#include "query/region/region_pixels.h"

typedef struct octo_selection {
    const octo_region *region;
    octo_query_context context;
    octo_region_volume volume;
    octo_pixel_picker pixels; /* set if it is visible-only */
    octo_recent_keys *tested; /* likewise: the elements that were lately tested for being enclosed or unoccluded */
    /* octo_select has a list of objects, and then the list of elements has no buffer. */
    octo_object_list *objects;
    octo_element_list elements;
    octo_outline lasso;
} octo_selection;

/* Adds an object that is known to be new, as one element. */
static inline void octo_select_whole(octo_selection *selection, octo_object object, uint32_t instance)
{
    if (selection->objects) {
        octo_list_object(selection->objects, object);
    } else {
        octo_list_element(&selection->elements, octo_whole_element(object, instance));
    }
}

#endif
