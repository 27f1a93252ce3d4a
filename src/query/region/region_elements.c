#include "query/region/region_elements.h"

#include "shape/volume_search.h"

typedef struct element_search {
    const octo_region_object *object;
    const octo_mesh *mesh;
    const octo_hidden_parts *hidden;
    octo_region_mode mode;
    const octo_vertex_filter *filter;
    octo_element_list *list;
    bool is_whole; /* all of the object is inside */
    bool shares_vertices;
    /* The part of the last primitive, since the next is usually in it too. */
    uint32_t part, part_start, part_length;
    bool skips_part; /* it is hidden, or has been listed */
} element_search;

/* Whether none of the primitives from `first` up to `end` reaches outside. */
static bool are_primitives_enclosed(const octo_region_object *object, uint32_t first, uint32_t end)
{
    while (first < end && (octo_numbered_primitive_sides(object, first) & OCTO_HAS_OUTSIDE) == 0) {
        first++;
    }
    return first == end;
}

bool octo_is_element_enclosed(const octo_region_object *object, const octo_element_id *element)
{
    if (element->primitive != OCTO_NO_INDEX) {
        return octo_numbered_primitive_sides(object, element->primitive) == OCTO_HAS_INSIDE;
    }
    if (element->part == OCTO_NO_INDEX) {
        return octo_is_object_selected(object, OCTO_REGION_ENCLOSED);
    }
    const uint32_t *starts = &object->candidate->proxy.mesh->parts->starts[element->part];
    return are_primitives_enclosed(object, starts[0], starts[1]);
}

/* Moves to a primitive's part. False if there is nothing to find in it. */
static inline bool enter_part_of(element_search *search, uint32_t number)
{
    if (number - search->part_start >= search->part_length) {
        const octo_part_table *parts = search->mesh->parts;
        search->part = octo_find_part(parts, number);
        search->part_start = parts->starts[search->part];
        search->part_length = parts->starts[search->part + 1] - search->part_start;
        search->skips_part = search->hidden && octo_hides_part(search->hidden, search->part);
    }
    return !search->skips_part;
}

/* A part is tested only at its first primitive that is not cut away, so it is tested and listed once. */
static bool leads_enclosed_part(const element_search *search, uint32_t number)
{
    for (uint32_t before = number; before > search->part_start; before--) {
        if (search->object->candidate->section_plane_count == 0 ||
            octo_numbered_primitive_sides(search->object, before - 1) != 0) {
            return false;
        }
    }
    return are_primitives_enclosed(search->object, number + 1, search->part_start + search->part_length);
}

/* The primitive is in the region, and in the present part. */
static void list_part_of(element_search *search, uint32_t number)
{
    const octo_element_id part = octo_make_element(search->object->candidate, OCTO_ELEMENT_PART, search->part);
    if (search->mode == OCTO_REGION_TOUCHING) {
        octo_list_distinct(search->list, part);
        search->skips_part = true;
    } else if (leads_enclosed_part(search, number)) {
        octo_list_element(search->list, part);
    }
}

/* `corners` has a bit for each that is in the region. */
static void list_vertices_of(const element_search *search, uint32_t number, unsigned corners)
{
    const octo_mesh *mesh = search->mesh;
    const uint32_t first = number * mesh->corner_count;
    octo_primitive primitive = {.vertices = {first, first + 1, first + 2}};
    if (search->shares_vertices || search->filter) {
        mesh->ops->get_primitive(mesh, number, &primitive);
    }
    for (unsigned corner = 0; corner < mesh->corner_count && corner < 3; corner++) {
        const uint32_t vertex = primitive.vertices[corner];
        const octo_vertex_filter *filter = search->filter;
        if ((corners >> corner & 1u) == 0 ||
            (filter && !filter->admits(search->object, vertex, primitive.positions[corner], filter->user))) {
            continue;
        }
        const octo_element_id element = octo_make_element(search->object->candidate, OCTO_ELEMENT_VERTEX, vertex);
        if (search->shares_vertices) {
            octo_list_distinct(search->list, element);
        } else {
            octo_list_element(search->list, element);
        }
    }
}

static void take_primitives(const uint32_t *numbers, unsigned count, void *user)
{
    element_search *search = user;
    const octo_element_kind kind = search->list->kind;
    const octo_object object = octo_candidate_handle(search->object->candidate);
    const uint32_t instance = search->object->candidate->data->instance;
    for (unsigned i = 0; i < count; i++) {
        if (!enter_part_of(search, numbers[i])) {
            continue;
        }
        if (kind == OCTO_ELEMENT_PRIMITIVE) {
            octo_list_element(search->list,
                              (octo_element_id){object, instance, search->part, numbers[i], OCTO_NO_INDEX, {0}});
        } else if (kind == OCTO_ELEMENT_PART) {
            list_part_of(search, numbers[i]);
        } else {
            list_vertices_of(search, numbers[i], ~0u);
        }
    }
}

static float test_primitive_in_region(const octo_shape_primitive *primitive, void *user)
{
    element_search *search = user;
    if (!enter_part_of(search, primitive->number)) {
        return 0;
    }
    if (search->list->kind != OCTO_ELEMENT_VERTEX) {
        if (octo_sides_select(octo_primitive_sides(search->object, primitive), search->mode)) {
            take_primitives(&primitive->number, 1, search);
        }
        return 0;
    }
    unsigned corners = 0;
    for (unsigned corner = 0; corner < primitive->corner_count; corner++) {
        const octo_region_sides sides = octo_point_sides(search->object, primitive->corners.at[corner]);
        corners |= (unsigned)octo_sides_select(sides, search->mode) << corner;
    }
    if (corners != 0) {
        list_vertices_of(search, primitive->number, corners);
    }
    return 0;
}

static float score_box_of_elements(const octo_box *box, const void *user)
{
    static const float scores[] = {
        [OCTO_OUTSIDE] = INFINITY, [OCTO_INTERSECTING] = 0, [OCTO_INSIDE] = OCTO_SCORE_WHOLE};
    const element_search *search = user;
    return scores[search->is_whole ? OCTO_INSIDE : octo_kept_box_overlap(search->object, box)];
}

static void list_visible_parts(const element_search *search)
{
    for (uint32_t part = 0; part < search->mesh->parts->count; part++) {
        if (!search->hidden || !octo_hides_part(search->hidden, part)) {
            octo_list_element(search->list, octo_make_element(search->object->candidate, OCTO_ELEMENT_PART, part));
        }
    }
}

void octo_list_region_elements(const octo_region_object *object, octo_region_mode mode,
                               const octo_vertex_filter *filter, octo_element_list *list)
{
    const octo_mesh *mesh = object->candidate->proxy.mesh;
    const octo_overlap overlap = octo_kept_box_overlap(object, &object->box);
    element_search search = {.object = object,
                             .mesh = mesh,
                             .hidden = octo_extras_of(object->candidate->data)->hidden_parts,
                             .mode = mode,
                             .filter = filter,
                             .list = list,
                             .is_whole = overlap == OCTO_INSIDE,
                             .shares_vertices = octo_shares_vertices(mesh),
                             .part = OCTO_NO_INDEX,
                             .part_length = mesh->parts ? 0 : UINT32_MAX};
    if (search.is_whole && list->kind == OCTO_ELEMENT_PART && mesh->parts) {
        list_visible_parts(&search);
    } else if (overlap != OCTO_OUTSIDE) {
        octo_search_volume(mesh, &object->context->search,
                           &(octo_primitive_visitor){score_box_of_elements, test_primitive_in_region, &search, 0, 0},
                           take_primitives);
        octo_end_distinct(list);
    }
}
