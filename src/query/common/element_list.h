/*
 * Collects distinct elements in the caller's buffer. The hash table that finds repeats lives in the elements' own
 * `reserved` field, and grows with them, so the cost does not depend on the buffer's capacity.
 */
#ifndef OCTO_QUERY_ELEMENT_LIST_H
#define OCTO_QUERY_ELEMENT_LIST_H

#include "base/compiler.h"
#include "base/recent_keys.h"
#include "query/common/candidate.h"

#include <octopick/element.h>

typedef struct octo_element_list {
    octo_element_kind kind;
    octo_element_id *elements;
    size_t capacity;
    size_t count; /* It goes on past the capacity. */
    /* The table holds `hashed_count` elements, from `first_hashed` on. */
    size_t first_hashed;
    uint32_t hashed_count, bucket_count;
    /* Repeats come close together, so this small cache of keys saves most visits to the table. */
    bool has_cache;
    uint64_t cache[256];
    octo_recent_keys overflow; /* the distinct elements that did not fit */
} octo_element_list;

/* Checks the kind and the buffer, and sets `*count` to 0. */
octo_status octo_element_list_begin(octo_element_list *list, octo_element_kind kind, octo_element_id *elements,
                                    size_t capacity, size_t *count);

/* False if a candidate counts as one element. */
static inline bool octo_has_elements(const octo_candidate *candidate, octo_element_kind kind)
{
    const octo_mesh *mesh = candidate->proxy.mesh;
    return kind != OCTO_ELEMENT_OBJECT && octo_has_visitable_shape(candidate) && mesh->corner_count > 0 &&
           (kind != OCTO_ELEMENT_PART || mesh->parts);
}

static inline octo_element_id octo_whole_element(octo_object object, uint32_t instance)
{
    return (octo_element_id){object, instance, OCTO_NO_INDEX, OCTO_NO_INDEX, OCTO_NO_INDEX, {0}};
}

/* `number` is that of a part, a primitive or a vertex, as the kind says. For an object it is ignored. */
static inline octo_element_id octo_make_element(const octo_candidate *candidate, octo_element_kind kind,
                                                uint32_t number)
{
    octo_element_id element = octo_whole_element(octo_candidate_handle(candidate), candidate->data->instance);
    element.part = kind == OCTO_ELEMENT_PART ? number : OCTO_NO_INDEX;
    element.vertex = kind == OCTO_ELEMENT_VERTEX ? number : OCTO_NO_INDEX;
    if (kind == OCTO_ELEMENT_PRIMITIVE) {
        element.primitive = number;
        element.part = octo_part_of(candidate->proxy.mesh, number);
    }
    return element;
}

/* Tells apart the elements of one list. It is never zero. */
static inline uint64_t octo_element_key(const octo_element_id *element)
{
    /* At most one of the primitive and the vertex is set, and no number reaches the top bit. */
    const uint32_t number = element->primitive & element->vertex;
    return (uint64_t)octo_slot_of(element->object) << 32 |
           (number != OCTO_NO_INDEX ? number : element->part | 1u << 31);
}

/* Adds an element that is known to be new. No run of octo_list_distinct may be open. */
static inline void octo_list_element(octo_element_list *list, octo_element_id element)
{
    enum { AHEAD = 32 };
    if (list->count + AHEAD < list->capacity) {
        OCTO_PREFETCH(&list->elements[list->count + AHEAD]);
    }
    if (list->count < list->capacity) {
        list->elements[list->count] = element;
    }
    list->count++;
}

/* Adds an element unless this run of calls has added it already. */
void octo_list_distinct(octo_element_list *list, octo_element_id element);

/* Ends such a run, if there is one. Call it after each object, or at least before the query returns. */
void octo_end_distinct(octo_element_list *list);

#endif
