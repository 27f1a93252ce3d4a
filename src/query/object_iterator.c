#include "query/object_iterator.h"

static void begin_index(octo_object_iterator *iterator)
{
    octo_query_context *context = iterator->context;
    octo_best_first_begin(&iterator->traversal, &context->scene->indexes[iterator->cursor].bvh, iterator->score,
                          iterator->user, &context->search.stats.nodes_visited);
}

void octo_object_iterator_begin(octo_object_iterator *iterator, octo_query_context *context, bool lines_and_points_only,
                                octo_box_score score, const void *user)
{
    iterator->context = context;
    iterator->lines_and_points_only = lines_and_points_only;
    iterator->cursor = lines_and_points_only && !context->is_listed ? OCTO_INDEX_LINES_AND_POINTS : 0;
    iterator->score = score;
    iterator->user = user;
    begin_index(iterator);
}

static bool next_slot(octo_object_iterator *iterator, float limit, float prioritised_limit, octo_slot *slot)
{
    if (iterator->context->is_listed) {
        return octo_context_next_listed(iterator->context, &iterator->cursor, slot);
    }
    while (!octo_best_first_next(&iterator->traversal,
                                 octo_index_has_priorities(iterator->cursor) ? prioritised_limit : limit, slot)) {
        if (iterator->cursor + 1 == OCTO_INDEX_COUNT) {
            return false;
        }
        iterator->cursor++;
        begin_index(iterator);
    }
    return true;
}

bool octo_next_candidate(octo_object_iterator *iterator, float limit, float prioritised_limit,
                         octo_candidate *candidate)
{
    octo_query_context *context = iterator->context;
    for (octo_slot slot = OCTO_ROOT_SLOT; next_slot(iterator, limit, prioritised_limit, &slot);) {
        const octo_mesh *mesh = octo_data_at(context->scene, slot)->mesh;
        if (mesh && (!iterator->lines_and_points_only || mesh->ops->method == OCTO_PICK_TOLERANCE)) {
            context->search.stats.objects_tested++;
            if (octo_context_admits(context, slot, candidate)) {
                return true;
            }
        }
    }
    return false;
}

void octo_visit_primitives(octo_query_context *context, const octo_candidate *candidate,
                           const octo_primitive_visitor *visitor)
{
    const octo_mesh *mesh = candidate->proxy.mesh;
    if (mesh->ops->method != OCTO_PICK_BOUNDS) {
        mesh->ops->visit_primitives(mesh, &context->search, visitor);
    }
}
