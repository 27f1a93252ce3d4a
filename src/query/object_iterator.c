#include "query/object_iterator.h"

#include "base/compiler.h"
#include "query/visible_parts.h"
#include "scene/hierarchy.h"

#include <float.h>

/* Stepping through a subtree is about this many times as quick as finding an object in an index. */
enum { SUBTREE_STEPS_PER_LEAF = 4 };

static unsigned wanted_kinds(const octo_object_iterator *iterator, unsigned in_use)
{
    static const unsigned kinds[] = {[OCTO_ALL_OBJECTS] = ~0u,
                                     [OCTO_OBJECTS_WITH_NEAR_MISSES] = OCTO_NEAR_MISS_KINDS,
                                     [OCTO_OBJECTS_WITH_DRAWN_SIZE] = OCTO_SIZED_KINDS,
                                     [OCTO_BILLBOARDS] = OCTO_BILLBOARD_KINDS};
    return in_use & kinds[iterator->set];
}

static bool is_wanted(const octo_object_iterator *iterator, const octo_object_data *data)
{
    const bool has_no_area = data->mesh->ops->method == OCTO_PICK_TOLERANCE;
    switch (iterator->set) {
    case OCTO_OBJECTS_WITH_NEAR_MISSES:
        return has_no_area || octo_extras_of(data)->pick_margin > 0;
    case OCTO_OBJECTS_WITH_DRAWN_SIZE:
        return has_no_area && octo_extras_of(data)->drawn_size > 0;
    case OCTO_BILLBOARDS:
        return octo_is_billboard(data);
    case OCTO_ALL_OBJECTS:
        break;
    }
    return true;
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

static void begin_space(octo_object_iterator *iterator, const octo_space *space)
{
    iterator->space = space;
    iterator->kinds_left = wanted_kinds(iterator, space->indexes_in_use);
    begin_index(iterator);
}

static bool next_in_space(octo_object_iterator *iterator, float limit, float prioritised_limit, octo_slot *slot)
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

static void begin_indexes(octo_object_iterator *iterator)
{
    const octo_spaces *spaces = &iterator->context->scene->spaces;
    begin_space(iterator, &spaces->world);
    const bool is_widened = needs_widening(iterator, wanted_kinds(iterator, spaces->group_indexes_in_use));
    begin_traversal(iterator, &iterator->spaces, &spaces->index, is_widened ? score_spaces_with_billboards : NULL);
}

static bool next_indexed(octo_object_iterator *iterator, float limit, float prioritised_limit, octo_slot *slot)
{
    const octo_spaces *spaces = &iterator->context->scene->spaces;
    const unsigned kinds = wanted_kinds(iterator, spaces->group_indexes_in_use);
    while (!next_in_space(iterator, limit, prioritised_limit, slot)) {
        uint32_t number = 0;
        if (kinds == 0 ||
            !octo_best_first_next(&iterator->spaces, enter_kinds(iterator, kinds, limit, prioritised_limit), &number)) {
            return false;
        }
        if (octo_options_admit_space(iterator->context, spaces->by_number[number])) {
            iterator->placement = spaces->by_number[number]->placement;
            begin_space(iterator, spaces->by_number[number]);
        }
    }
    return true;
}

/* The next space, from `*number` on, of a group that is `group` or one of its descendants. NULL after the last. */
static const octo_space *next_space_within(const octo_scene *scene, octo_slot group, size_t *number)
{
    const octo_space *own = octo_space_of_group(&scene->spaces, group);
    if (!own->has_inner_spaces) {
        return (*number)++ == 1 ? own : NULL;
    }
    while (*number < scene->spaces.count) {
        const octo_space *space = scene->spaces.by_number[(*number)++];
        if (space && octo_is_within(scene, space->group, group)) {
            return space;
        }
    }
    return NULL;
}

static bool place_at_rest(octo_object_iterator *iterator, const octo_space *space)
{
    const octo_query_context *context = iterator->context;
    const octo_affine world = octo_world_at_rest(context->scene, space->group, octo_slot_of(context->options->root));
    return octo_place_space(space, &world, &iterator->placement);
}

/* A member's box holds it at rest too, so a group's spaces can find its descendants if they hold them all. */
static bool spaces_find_at_rest(octo_object_iterator *iterator, octo_slot group)
{
    const octo_scene *scene = iterator->context->scene;
    const octo_object_data *data = octo_data_at(scene, group);
    if (!iterator->context->options->at_rest || !data->has_space || data->has_followers) {
        return false;
    }
    size_t number = 1;
    const octo_space *space = NULL;
    do {
        space = next_space_within(scene, group, &number);
    } while (space && place_at_rest(iterator, space));
    return !space;
}

static bool next_in_subtree(octo_object_iterator *iterator, float limit, float prioritised_limit, octo_slot *slot)
{
    const octo_scene *scene = iterator->context->scene;
    while (iterator->group_at_rest != OCTO_ROOT_SLOT) {
        if (next_in_space(iterator, limit, prioritised_limit, slot)) {
            return true;
        }
        const octo_space *space = next_space_within(scene, iterator->group_at_rest, &iterator->next_space_at_rest);
        if (space && place_at_rest(iterator, space)) {
            begin_space(iterator, space);
        } else {
            iterator->group_at_rest = OCTO_ROOT_SLOT;
        }
    }
    const octo_slot root = octo_slot_of(iterator->context->options->root);
    *slot = iterator->next_in_subtree;
    if (*slot == OCTO_ROOT_SLOT || iterator->context->options->root_only) {
        iterator->next_in_subtree = OCTO_ROOT_SLOT;
    } else if (spaces_find_at_rest(iterator, *slot)) {
        iterator->group_at_rest = *slot;
        iterator->next_space_at_rest = 1;
        iterator->next_in_subtree = octo_next_skipping_children(scene, root, *slot);
    } else {
        iterator->next_in_subtree = octo_next_within(scene, root, *slot);
    }
    return *slot != OCTO_ROOT_SLOT;
}

static bool has_walk_won(const octo_object_iterator *iterator)
{
    return iterator->is_racing && iterator->next_in_subtree == OCTO_ROOT_SLOT;
}

/*
 * Gives the next object that the indexes find. Each that lies outside the root lets a walk of the root's subtree go on
 * by some steps, and this gives up if that walk ends first. So a query costs about the lesser of the two.
 */
static bool next_in_race(octo_object_iterator *iterator, float limit, float prioritised_limit, octo_slot *slot)
{
    const octo_scene *scene = iterator->context->scene;
    const octo_slot root = octo_slot_of(iterator->context->options->root);
    while (!has_walk_won(iterator) && next_indexed(iterator, limit, prioritised_limit, slot)) {
        if (!iterator->is_racing || octo_is_within(scene, *slot, root)) {
            return true;
        }
        for (int step = 0; step < SUBTREE_STEPS_PER_LEAF && !has_walk_won(iterator); step++) {
            iterator->next_in_subtree = octo_next_within(scene, root, iterator->next_in_subtree);
        }
    }
    return false;
}

static void begin_list(octo_object_iterator *iterator)
{
    iterator->is_listed = true;
    iterator->is_whole = false;
    iterator->list_position = 0;
    iterator->next_in_subtree = octo_slot_of(iterator->context->options->root);
    iterator->group_at_rest = OCTO_ROOT_SLOT;
    iterator->space = NULL;
}

/*
 * A query that must see no object twice holds the race before it starts. If it has no limit, it sets one as soon as it
 * finds something, so the first object within the root settles the race.
 */
static void race_beforehand(octo_object_iterator *iterator, float limit, float prioritised_limit)
{
    octo_slot slot = OCTO_ROOT_SLOT;
    while (next_in_race(iterator, limit, prioritised_limit, &slot) && limit < FLT_MAX) {
    }
    if (has_walk_won(iterator)) {
        begin_list(iterator);
    } else {
        begin_indexes(iterator);
    }
    iterator->is_racing = false;
}

static void start(octo_object_iterator *iterator, float limit, float prioritised_limit)
{
    const octo_query_context *context = iterator->context;
    iterator->has_started = true;
    begin_list(iterator);
    if (context->is_listed) {
        return;
    }
    iterator->is_listed = false;
    iterator->is_racing = context->options->root != OCTO_NONE;
    begin_indexes(iterator);
    if (iterator->is_racing && !iterator->may_repeat) {
        race_beforehand(iterator, limit, prioritised_limit);
    }
}

void octo_object_iterator_begin(octo_object_iterator *iterator, octo_query_context *context, octo_object_set set,
                                octo_box_score score, const void *user)
{
    iterator->context = context;
    iterator->set = set;
    iterator->score = score;
    iterator->user = user;
    iterator->has_started = false;
    iterator->may_repeat = false;
}

static bool next_slot(octo_object_iterator *iterator, float limit, float prioritised_limit, octo_slot *slot)
{
    const octo_query_context *context = iterator->context;
    if (!iterator->has_started) {
        start(iterator, limit, prioritised_limit);
    }
    iterator->is_whole = false;
    if (!iterator->is_listed) {
        if (next_in_race(iterator, limit, prioritised_limit, slot)) {
            return true;
        }
        if (!has_walk_won(iterator)) {
            return false;
        }
        begin_list(iterator);
    }
    if (!context->list) {
        return next_in_subtree(iterator, limit, prioritised_limit, slot);
    }
    const bool has_next = iterator->list_position < context->list_length;
    *slot = has_next ? octo_slot_of(context->list[iterator->list_position++]) : OCTO_ROOT_SLOT;
    return has_next;
}

bool octo_next_candidate(octo_object_iterator *iterator, float limit, float prioritised_limit,
                         octo_candidate *candidate)
{
    octo_query_context *context = iterator->context;
    for (octo_slot slot = OCTO_ROOT_SLOT; next_slot(iterator, limit, prioritised_limit, &slot);) {
        const octo_object_data *data = octo_data_at(context->scene, slot);
        if (data->mesh && is_wanted(iterator, data)) {
            context->search.stats.objects_tested++;
            if (octo_context_admits(context, slot, candidate)) {
                return true;
            }
        }
    }
    return false;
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

void octo_search_primitives(octo_query_context *context, const octo_candidate *candidate,
                            const octo_primitive_visitor *visitor, bool may_repeat)
{
    const octo_mesh *mesh = candidate->proxy.mesh;
    const octo_hidden_parts *hidden = octo_extras_of(candidate->data)->hidden_parts;
    if (hidden) {
        octo_visit_visible_parts(mesh, hidden, &context->search, visitor, may_repeat);
    } else if (mesh->ops->visit_primitives) {
        mesh->ops->visit_primitives(mesh, &context->search, visitor);
    }
}
