/* The parts, primitives or vertices of one object that lie in a region's volume. */
#ifndef OCTO_QUERY_REGION_ELEMENTS_H
#define OCTO_QUERY_REGION_ELEMENTS_H

#include "query/common/element_list.h"
#include "query/region/region_object.h"

/* Says whether a vertex that is in the volume should be listed. Its position is in the mesh's space. */
typedef struct octo_vertex_filter {
    bool (*admits)(const octo_region_object *object, uint32_t vertex, const float position[3], void *user);
    void *user;
} octo_vertex_filter;

/* The object has elements of the list's kind. `filter` may be NULL. */
void octo_list_region_elements(const octo_region_object *object, octo_region_mode mode,
                               const octo_vertex_filter *filter, octo_element_list *list);

/* For an element that is not a vertex. */
bool octo_is_element_enclosed(const octo_region_object *object, const octo_element_id *element);

#endif
