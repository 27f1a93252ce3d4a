#include "query/common/object_iterator.h"

#include "query/common/index_iterator.h"
#include "query/common/visible_parts.h"
#include "scene/hierarchy.h"

#include <float.h>

/* Stepping through a subtree is about this many times as quick as finding an object in an index. */
enum { SUBTREE_STEPS_PER_LEAF = 4 };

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
    const octo_space *own = octo_space_of_group(&scene->spaces, group);
    const octo_space *space = own;
    while (space && place_at_rest(iterator, space)) {
        space = octo_next_space_within(own, space);
    }
    return !space;
}

static bool next_in_subtree(octo_object_iterator *iterator, float limit, float prioritised_limit, octo_slot *slot)
{
    const octo_scene *scene = iterator->context->scene;
    while (iterator->root_at_rest) {
        if (octo_next_in_space(iterator, limit, prioritised_limit, slot)) {
            return true;
        }
        const octo_space *space = iterator->next_at_rest;
        if (space && place_at_rest(iterator, space)) {
            iterator->next_at_rest = octo_next_space_within(iterator->root_at_rest, space);
            octo_begin_space(iterator, space);
        } else {
            iterator->root_at_rest = NULL;
        }
    }
    const octo_slot root = octo_slot_of(iterator->context->options->root);
    *slot = iterator->next_in_subtree;
    if (*slot == OCTO_ROOT_SLOT || iterator->context->options->root_only) {
        iterator->next_in_subtree = OCTO_ROOT_SLOT;
    } else if (spaces_find_at_rest(iterator, *slot)) {
        iterator->root_at_rest = iterator->next_at_rest = octo_space_of_group(&scene->spaces, *slot);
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
    while (!has_walk_won(iterator) && octo_next_indexed(iterator, limit, prioritised_limit, slot)) {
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
    iterator->root_at_rest = NULL;
    iterator->space = NULL;
}

/*
 * A query that must see no object twice cannot switch to the walk half way, so a trial run chooses first. A query with
 * no limit sets one as soon as it finds something, so its trial ends at the first object within the root.
 */
static void race_beforehand(octo_object_iterator *iterator, float limit, float prioritised_limit)
{
    octo_slot slot = OCTO_ROOT_SLOT;
    while (next_in_race(iterator, limit, prioritised_limit, &slot) && limit < FLT_MAX) {
    }
    if (has_walk_won(iterator)) {
        begin_list(iterator);
    } else {
        octo_begin_indexes(iterator);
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
    octo_begin_indexes(iterator);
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
