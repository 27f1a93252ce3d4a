/* Checks a region, and finds the objects that it has to look at. */
#include "base/compiler.h"
#include "query/common/object_iterator.h"
#include "query/region/region_elements.h"
#include "query/region/visible_selection.h"

/* Objects are taken from an index this many at a time, so that their data can be fetched side by side. */
enum { OBJECTS_AT_A_TIME = 32 };

typedef struct region_search {
    octo_selection *selection;
    octo_vertex_occlusion *occlusion; /* set for visible vertices */
    octo_object_iterator objects;
} region_search;

static float score_object_box(const octo_box *box, const void *user)
{
    const region_search *search = user;
    const octo_pick_options *options = search->selection->context.options;
    const octo_overlap kept = octo_section_overlap(options->section_planes, options->section_plane_count, NULL, box);
    if (kept == OCTO_OUTSIDE && octo_sections_in_box(&search->objects) > 0) {
        return INFINITY;
    }
    const octo_overlap overlap = octo_volume_box_overlap(&search->selection->volume, box);
    if (overlap == OCTO_OUTSIDE) {
        return INFINITY;
    }
    return overlap == OCTO_INSIDE && kept == OCTO_INSIDE ? OCTO_SCORE_WHOLE : 0;
}

/* `is_whole` says that all of it is in the region. */
static void select_candidate(const region_search *search, const octo_candidate *candidate, bool is_whole)
{
    octo_selection *selection = search->selection;
    if (search->occlusion) {
        octo_select_unoccluded_vertices(selection, search->occlusion, candidate);
        return;
    }
    if (selection->region->visible_only) {
        octo_select_shown(selection, candidate);
        return;
    }
    const bool has_elements = octo_has_elements(candidate, selection->elements.kind);
    octo_region_object object;
    if (has_elements || !is_whole) {
        octo_region_object_init(&object, &selection->context, candidate, &selection->volume);
    }
    if (has_elements) {
        octo_list_region_elements(&object, selection->region->mode, NULL, &selection->elements);
    } else if (is_whole || octo_is_object_selected(&object, selection->region->mode)) {
        octo_select_whole(selection, octo_candidate_handle(candidate), candidate->data->instance);
    }
}

/*
 * Whether an object that the present index gives whole can be listed from its proxy, which saves reading its data.
 * The index has applied layers and visibility, and the proxy says whether the object can be found where it now stands.
 */
static bool are_proxies_enough(const region_search *search)
{
    const octo_selection *selection = search->selection;
    const octo_object_iterator *objects = &search->objects;
    return selection->elements.kind == OCTO_ELEMENT_OBJECT && !selection->context.options->at_rest &&
           !objects->space->has_moved && (1u << octo_lowest_bit(objects->kinds_left) & OCTO_BILLBOARD_KINDS) == 0;
}

static void select_by_proxy(const region_search *search, octo_slot slot)
{
    octo_selection *selection = search->selection;
    const octo_query_context *context = &selection->context;
    const octo_pick_proxy *proxy = &context->scene->proxies[slot];
    const bool needs_hierarchy = context->options->root != OCTO_NONE || context->options->exclude != OCTO_NONE ||
                                 search->objects.space->number != OCTO_WORLD_SPACE;
    if (proxy->mesh && (!needs_hierarchy || octo_options_admit(context, slot)) && octo_filter_admits(context, slot)) {
        const bool needs_instance = proxy->is_instance && !selection->objects;
        octo_select_whole(selection, octo_make_handle(slot, proxy->generation),
                          needs_instance ? octo_data_at(context->scene, slot)->instance : OCTO_NO_INDEX);
    }
}

/* Takes over what is left of the index that the iterator is in. */
static void select_rest_of_index(region_search *search)
{
    octo_query_context *context = &search->selection->context;
    octo_best_first *traversal = &search->objects.objects;
    const bool uses_proxies = are_proxies_enough(search);
    for (size_t count = OBJECTS_AT_A_TIME; count == OBJECTS_AT_A_TIME;) {
        octo_slot slots[OBJECTS_AT_A_TIME];
        bool is_whole[OBJECTS_AT_A_TIME];
        for (count = 0; count < OBJECTS_AT_A_TIME && octo_best_first_next(traversal, 0, &slots[count]); count++) {
            is_whole[count] = traversal->score == OCTO_SCORE_WHOLE;
            OCTO_PREFETCH(&context->scene->proxies[slots[count]]);
            if (!uses_proxies || !is_whole[count]) {
                octo_prefetch_bytes(octo_data_at(context->scene, slots[count]),
                                    offsetof(octo_object_data, effect_scale));
            }
        }
        context->search.stats.objects_tested += count;
        for (size_t i = 0; i < count; i++) {
            octo_candidate candidate;
            if (uses_proxies && is_whole[i]) {
                select_by_proxy(search, slots[i]);
            } else if (octo_context_admits(context, slots[i], &candidate)) {
                select_candidate(search, &candidate, is_whole[i]);
            }
        }
    }
}

static void select_candidates(octo_selection *selection, octo_vertex_occlusion *occlusion)
{
    region_search search;
    search.selection = selection;
    search.occlusion = occlusion;
    octo_object_iterator_begin(&search.objects, &selection->context, OCTO_ALL_OBJECTS, score_object_box, &search);
    for (octo_candidate candidate; octo_next_candidate(&search.objects, 0, 0, &candidate);) {
        select_candidate(&search, &candidate, search.objects.is_whole);
        if (search.objects.space) {
            select_rest_of_index(&search);
        }
    }
}

/* It is not inlined, so that no other selection needs stack for its state. */
static OCTO_NEVER_INLINE void select_visible_vertices(octo_selection *selection)
{
    octo_vertex_occlusion occlusion;
    if (octo_vertex_occlusion_init(&occlusion, selection)) {
        select_candidates(selection, &occlusion);
    }
    octo_context_close(&occlusion.test.context);
}

static octo_status open_selection(octo_selection *selection, octo_scene *scene, const octo_region *region)
{
    if (!region) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if ((unsigned)region->mode > OCTO_REGION_ENCLOSED) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    selection->region = region;
    OCTO_TRY(octo_volume_from_region(&selection->volume, region, &selection->lasso));
    OCTO_TRY(octo_context_open(&selection->context, scene, region->options));
    octo_context_set_camera(&selection->context, region->camera);
    if (region->visible_only && !selection->volume.is_empty) {
        octo_pixel_picker_init(&selection->pixels, &selection->context, region, &selection->volume);
        if (octo_region_pixel_count(&selection->pixels) > (double)OCTO_MAX_REGION_PIXELS) {
            return OCTO_ERROR_OUT_OF_RANGE;
        }
    }
    return region->objects || region->object_count > 0
               ? octo_context_set_list(&selection->context, region->objects, region->object_count)
               : OCTO_OK;
}

static OCTO_NEVER_INLINE void select_visible(octo_selection *selection)
{
    octo_recent_keys tested;
    tested.count = 0;
    selection->tested = &tested;
    if (selection->elements.kind == OCTO_ELEMENT_VERTEX) {
        select_visible_vertices(selection);
    } else if (selection->context.list) {
        select_candidates(selection, NULL);
    } else {
        octo_select_shown(selection, NULL);
    }
    octo_context_close(&selection->pixels.context);
    selection->tested = NULL;
}

static octo_status run_selection(octo_selection *selection, octo_scene *scene, const octo_region *region)
{
    OCTO_TRY(open_selection(selection, scene, region));
    if (!selection->volume.is_empty && region->visible_only) {
        select_visible(selection);
    } else if (!selection->volume.is_empty) {
        select_candidates(selection, NULL);
    }
    selection->context.search.stats.queries++;
    octo_context_close(&selection->context);
    return OCTO_OK;
}

octo_status octo_select(octo_scene *scene, const octo_region *region, octo_object *objects, size_t capacity,
                        size_t *count)
{
    octo_selection selection;
    octo_object_list found = {objects, capacity, 0};
    selection.objects = &found;
    OCTO_TRY(octo_start_results(objects, capacity, count));
    OCTO_TRY(octo_element_list_begin(&selection.elements, OCTO_ELEMENT_OBJECT, NULL, 0, count));
    OCTO_TRY(run_selection(&selection, scene, region));
    *count = found.count;
    return OCTO_OK;
}

octo_status octo_select_elements(octo_scene *scene, const octo_region *region, octo_element_kind kind,
                                 octo_element_id *elements, size_t capacity, size_t *count)
{
    octo_selection selection;
    selection.objects = NULL;
    OCTO_TRY(octo_element_list_begin(&selection.elements, kind, elements, capacity, count));
    OCTO_TRY(run_selection(&selection, scene, region));
    *count = selection.elements.count;
    return OCTO_OK;
}
