#include "query/common/index_iterator.h"

#include "base/compiler.h"

static unsigned wanted_kinds(const octo_object_iterator *iterator, unsigned in_use)
{
    static const unsigned kinds[] = {[OCTO_ALL_OBJECTS] = ~0u,
                                     [OCTO_OBJECTS_WITH_NEAR_MISSES] = OCTO_NEAR_MISS_KINDS,
                                     [OCTO_OBJECTS_WITH_DRAWN_SIZE] = OCTO_SIZED_KINDS,
                                     [OCTO_BILLBOARDS] = OCTO_BILLBOARD_KINDS};
    return in_use & kinds[iterator->set];
}

static float score_widened_box(const octo_object_iterator *iterator, const octo_box *box, octo_stretch stretch)
{
    const octo_box wide =
        octo_widen_for_billboards(box, iterator->context->scene->largest.billboard, stretch, &iterator->viewpoint);
    return iterator->score(&wide, iterator->user);
}

static float score_billboard_box(const octo_box *box, const void *user)
{
    const octo_object_iterator *iterator = user;
    if (iterator->space->number == OCTO_WORLD_SPACE) {
        return score_widened_box(iterator, box, (octo_stretch){.factor = 1});
    }
    const octo_box placed = octo_placed_box(&iterator->placement, box);
    return score_widened_box(iterator, &placed, iterator->placement.stretch);
}

static float score_spaces_with_billboards(const octo_box *box, const void *user)
{
    const octo_object_iterator *iterator = user;
    return score_widened_box(iterator, box, iterator->context->scene->spaces.largest_stretch);
}

static float score_placed_box(const octo_box *box, const void *user)
{
    const octo_object_iterator *iterator = user;
    const octo_box placed = octo_placed_box(&iterator->placement, box);
    return iterator->score(&placed, iterator->user);
}

static bool needs_widening(octo_object_iterator *iterator, unsigned kinds)
{
    return (kinds & OCTO_BILLBOARD_KINDS) != 0 && octo_context_viewpoint(iterator->context, &iterator->viewpoint);
}

/* `adapter` is given the iterator. NULL: the boxes are scored as they are. */
static void begin_traversal(octo_object_iterator *iterator, octo_best_first *traversal, const octo_octree *index,
                            octo_box_score adapter)
{
    octo_best_first_begin_octree(traversal, index, octo_wanted_mask(iterator->context),
                                 adapter ? adapter : iterator->score, adapter ? iterator : iterator->user,
                                 &iterator->context->search.stats.nodes_visited);
}

static void begin_index(octo_object_iterator *iterator)
{
    if (iterator->kinds_left == 0) {
        iterator->space = NULL;
        return;
    }
    const unsigned kind = octo_lowest_bit(iterator->kinds_left);
    const octo_box_score placed = iterator->space->number == OCTO_WORLD_SPACE ? NULL : score_placed_box;
    begin_traversal(iterator, &iterator->objects, &iterator->space->indexes[kind],
                    needs_widening(iterator, 1u << kind) ? score_billboard_box : placed);
}

/* Notes what the boxes of these indexes may hold, and returns the limit for them. */
static float enter_kinds(octo_object_iterator *iterator, unsigned kinds, float limit, float prioritised_limit)
{
    iterator->has_priorities = octo_any_has_priorities(kinds);
    iterator->has_margins = iterator->set == OCTO_OBJECTS_WITH_NEAR_MISSES && (kinds & OCTO_MARGIN_KINDS) != 0;
    return iterator->has_priorities || iterator->has_margins ? prioritised_limit : limit;
}

void octo_begin_space(octo_object_iterator *iterator, const octo_space *space)
{
    iterator->space = space;
    iterator->kinds_left = wanted_kinds(iterator, space->indexes_in_use);
    begin_index(iterator);
}

bool octo_next_in_space(octo_object_iterator *iterator, float limit, float prioritised_limit, octo_slot *slot)
{
    while (iterator->space) {
        const unsigned kinds = 1u << octo_lowest_bit(iterator->kinds_left);
        if (octo_best_first_next(&iterator->objects, enter_kinds(iterator, kinds, limit, prioritised_limit), slot)) {
            iterator->is_whole = iterator->objects.score == OCTO_SCORE_WHOLE;
            return true;
        }
        iterator->kinds_left &= iterator->kinds_left - 1;
        begin_index(iterator);
    }
    return false;
}

void octo_begin_indexes(octo_object_iterator *iterator)
{
    const octo_spaces *spaces = &iterator->context->scene->spaces;
    octo_begin_space(iterator, &spaces->world);
    const bool is_widened = needs_widening(iterator, wanted_kinds(iterator, spaces->group_indexes_in_use));
    begin_traversal(iterator, &iterator->spaces, &spaces->index, is_widened ? score_spaces_with_billboards : NULL);
}

bool octo_next_indexed(octo_object_iterator *iterator, float limit, float prioritised_limit, octo_slot *slot)
{
    const octo_spaces *spaces = &iterator->context->scene->spaces;
    const unsigned kinds = wanted_kinds(iterator, spaces->group_indexes_in_use);
    while (!octo_next_in_space(iterator, limit, prioritised_limit, slot)) {
        uint32_t number = 0;
        if (kinds == 0 ||
            !octo_best_first_next(&iterator->spaces, enter_kinds(iterator, kinds, limit, prioritised_limit), &number)) {
            return false;
        }
        if (octo_options_admit_space(iterator->context, spaces->by_number[number])) {
            iterator->placement = spaces->by_number[number]->placement;
            octo_begin_space(iterator, spaces->by_number[number]);
        }
    }
    return true;
}

size_t octo_sections_in_box(const octo_object_iterator *iterator)
{
    const octo_pick_options *options = iterator->context->options;
    if (options->section_layers == 0) {
        return options->section_plane_count;
    }
    const octo_space *space = iterator->space;
    const octo_filter_mask in_box =
        space ? octo_child_mask(space->indexes[octo_lowest_bit(iterator->kinds_left)].pool, iterator->objects.child)
              : octo_child_mask(iterator->context->scene->spaces.index.pool, iterator->spaces.child);
    const octo_filter_mask uncut =
        octo_mask_of_layers(~options->section_layers, false) | octo_mask_of_layers(~options->section_layers, true);
    return (in_box & uncut & octo_wanted_mask(iterator->context)) != 0 ? 0 : options->section_plane_count;
}
