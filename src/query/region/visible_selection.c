#include "query/region/visible_selection.h"

#include "query/pick/covering.h"
#include "query/region/region_elements.h"

typedef struct shown_search {
    octo_selection *selection;
    const octo_candidate *only; /* may be NULL */
    uint64_t last_key;
    /* octo_select's buffer is a hash table of slots meanwhile. It has two cells an object, so it is never full. */
    size_t cell_count;
} shown_search;

static octo_slot slot_in_cell(const octo_object_list *list, size_t cell)
{
    octo_slot slot = OCTO_ROOT_SLOT;
    memcpy(&slot, (const unsigned char *)list->objects + cell * sizeof slot, sizeof slot);
    return slot;
}

static void put_slot_in_cell(const octo_object_list *list, size_t cell, octo_slot slot)
{
    memcpy((unsigned char *)list->objects + cell * sizeof slot, &slot, sizeof slot);
}

static void begin_slot_table(shown_search *search)
{
    const octo_selection *selection = search->selection;
    const double most =
        octo_min(octo_region_pixel_count(&selection->pixels), (double)selection->context.scene->slot_count);
    search->cell_count = 2 * (size_t)octo_min(most, (double)selection->objects->capacity);
    for (size_t cell = 0; cell < search->cell_count; cell++) {
        put_slot_in_cell(selection->objects, cell, OCTO_ROOT_SLOT);
    }
}

static void add_to_slot_table(const shown_search *search, octo_slot slot)
{
    octo_object_list *list = search->selection->objects;
    size_t cell = 0;
    if (search->cell_count > 0) {
        cell = octo_hash(0, slot) % search->cell_count;
        for (; slot_in_cell(list, cell) != OCTO_ROOT_SLOT; cell = (cell + 1) % search->cell_count) {
            if (slot_in_cell(list, cell) == slot) {
                return;
            }
        }
    }
    if (list->count < list->capacity) {
        put_slot_in_cell(list, cell, slot);
        list->count++;
    } else {
        list->count += octo_remember_key(&search->selection->elements.overflow, slot);
    }
}

/* Packs the slots at the front, and widens them into handles from the back. */
static void end_slot_table(const shown_search *search)
{
    const octo_object_list *list = search->selection->objects;
    size_t count = 0;
    for (size_t cell = 0; cell < search->cell_count; cell++) {
        if (slot_in_cell(list, cell) != OCTO_ROOT_SLOT) {
            put_slot_in_cell(list, count++, slot_in_cell(list, cell));
        }
    }
    while (count-- > 0) {
        list->objects[count] = octo_handle_at(search->selection->context.scene, slot_in_cell(list, count));
    }
}

/* What was tested lately has been listed or turned down already. */
static bool is_newly_enclosed(shown_search *search, const octo_element_id *element)
{
    octo_selection *selection = search->selection;
    if (!octo_remember_key(selection->tested, octo_element_key(element))) {
        return false;
    }
    octo_candidate candidate;
    octo_region_object object;
    octo_make_candidate(&selection->context, octo_slot_of(element->object), &candidate);
    octo_region_object_init(&object, &selection->context, &candidate, &selection->volume);
    return octo_is_element_enclosed(&object, element);
}

static bool select_hit(const octo_hit *hit, void *user)
{
    shown_search *search = user;
    octo_selection *selection = search->selection;
    const octo_element_kind kind = selection->elements.kind;
    octo_element_id element = octo_whole_element(hit->object, hit->instance);
    element.part = kind == OCTO_ELEMENT_PART || kind == OCTO_ELEMENT_PRIMITIVE ? hit->part : OCTO_NO_INDEX;
    element.primitive = kind == OCTO_ELEMENT_PRIMITIVE ? hit->triangle : OCTO_NO_INDEX;
    const uint64_t key = octo_element_key(&element);
    if (key == search->last_key || (search->only && hit->object != octo_candidate_handle(search->only))) {
        return true;
    }
    search->last_key = key;
    const bool is_selected = selection->region->mode == OCTO_REGION_TOUCHING || is_newly_enclosed(search, &element);
    if (search->only && !octo_has_elements(search->only, kind)) {
        if (is_selected) {
            octo_select_whole(selection, hit->object, hit->instance);
        }
        return false;
    }
    if (is_selected && selection->objects) {
        add_to_slot_table(search, octo_slot_of(hit->object));
    } else if (is_selected) {
        octo_list_distinct(&selection->elements, element);
    }
    return true;
}

void octo_select_shown(octo_selection *selection, const octo_candidate *candidate)
{
    shown_search search;
    search.selection = selection;
    search.only = candidate;
    search.last_key = search.cell_count = selection->tested->count = 0;
    const bool has_slot_table = selection->objects && !candidate;
    if (has_slot_table) {
        begin_slot_table(&search);
    }
    octo_scan_region_pixels(&selection->pixels, candidate, select_hit, &search);
    if (has_slot_table) {
        end_slot_table(&search);
    }
    octo_end_distinct(&selection->elements);
}

bool octo_vertex_occlusion_init(octo_vertex_occlusion *occlusion, octo_selection *selection)
{
    const octo_interval x = selection->volume.extent.x;
    const octo_interval y = selection->volume.extent.y;
    occlusion->radius = (float)octo_min(hypot(x.high - x.low, y.high - y.low) / 2 + 1, FLT_MAX);
    occlusion->tested = selection->tested;
    octo_occlusion_test_init(&occlusion->test, &selection->pixels.context, &selection->pixels.options,
                             &occlusion->screen);
    return octo_screen_query_unbounded(&occlusion->screen, selection->region->camera,
                                       (float)octo_min((x.low + x.high) / 2, FLT_MAX),
                                       (float)octo_min((y.low + y.high) / 2, FLT_MAX)) == OCTO_OK;
}

/* One that was tested lately has been listed or turned down already. */
static bool is_newly_unoccluded(const octo_region_object *object, uint32_t vertex, const float position[3], void *user)
{
    octo_vertex_occlusion *occlusion = user;
    const octo_candidate *candidate = object->candidate;
    const octo_dvec3 point = octo_affine_point(&candidate->world, octo_to_double(position));
    const float max_distance = object->context->options->max_distance;
    if (!octo_remember_key(occlusion->tested, (uint64_t)candidate->slot << 32 | vertex) ||
        (max_distance > 0 && octo_distance_to(&occlusion->screen, point) > max_distance)) {
        return false;
    }
    return !octo_is_occluded_or_covered(&occlusion->test, candidate, point, occlusion->radius);
}

void octo_select_unoccluded_vertices(octo_selection *selection, octo_vertex_occlusion *occlusion,
                                     const octo_candidate *candidate)
{
    if (!octo_has_elements(candidate, OCTO_ELEMENT_VERTEX)) {
        octo_select_shown(selection, candidate);
        return;
    }
    octo_region_object object;
    octo_region_object_init(&object, &selection->context, candidate, &selection->volume);
    octo_list_region_elements(&object, selection->region->mode, &(octo_vertex_filter){is_newly_unoccluded, occlusion},
                              &selection->elements);
}
