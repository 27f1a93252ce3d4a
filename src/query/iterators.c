#include "query/iterators.h"

void octo_survey_objects(octo_object_survey *survey, octo_query_context *context, bool thin_only, octo_box_score rate,
                         const void *user)
{
    survey->context = context;
    survey->thin_only = thin_only;
    const size_t first_index = thin_only ? OCTO_INDEX_LINES_AND_POINTS : 0;
    survey->cursor = context->is_listed ? 0 : first_index;
    octo_best_first_begin(&survey->search, &context->scene->indexes[first_index].bvh, rate, user,
                          &context->work.nodes_visited);
}

static bool next_slot(octo_object_survey *survey, float limit, float ranked_limit, octo_slot *slot)
{
    octo_best_first *search = &survey->search;
    if (survey->context->is_listed) {
        return octo_context_next_listed(survey->context, &survey->cursor, slot);
    }
    for (;;) {
        if (octo_best_first_next(search, octo_index_has_priorities(survey->cursor) ? ranked_limit : limit, slot)) {
            return true;
        }
        if (survey->cursor + 1 == OCTO_INDEX_COUNT) {
            return false;
        }
        const octo_bvh *next = &survey->context->scene->indexes[++survey->cursor].bvh;
        octo_best_first_begin(search, next, search->rate, search->context, search->nodes_visited);
    }
}

bool octo_next_subject(octo_object_survey *survey, float limit, float ranked_limit, octo_candidate *candidate)
{
    for (octo_slot slot = OCTO_ROOT_SLOT; next_slot(survey, limit, ranked_limit, &slot);) {
        const octo_mesh *mesh = octo_data_at(survey->context->scene, slot)->mesh;
        if (mesh && (!survey->thin_only || octo_mesh_is_thin(mesh))) {
            survey->context->work.objects_tested++;
            if (octo_context_admits(survey->context, slot, candidate)) {
                return true;
            }
        }
    }
    return false;
}

void octo_survey_pieces(octo_piece_survey *survey, octo_query_context *context, const octo_candidate *candidate,
                        octo_box_score rate, const void *user)
{
    static const octo_bvh no_tree = {0};
    const octo_mesh *mesh = candidate->proxy.mesh;
    survey->context = context;
    survey->candidate = candidate;
    survey->next_block = 0;
    survey->end_block = context->is_linear ? mesh->block_count : 0;
    survey->block = NULL;
    octo_best_first_begin(&survey->search, context->is_linear ? &no_tree : &mesh->bvh, rate, user,
                          &context->work.nodes_visited);
}

static bool next_block(octo_piece_survey *survey, float limit)
{
    const octo_mesh *mesh = survey->candidate->proxy.mesh;
    if (survey->next_block == survey->end_block) {
        uint32_t leaf = 0;
        if (!octo_best_first_next(&survey->search, limit, &leaf)) {
            return false;
        }
        survey->next_block = (size_t)leaf * octo_mesh_blocks_per_leaf(mesh);
        survey->end_block = survey->next_block + octo_mesh_blocks_per_leaf(mesh);
    }
    survey->block = octo_mesh_block(mesh, survey->next_block++, &survey->spare);
    survey->lane = 0;
    survey->context->work.triangles_tested += OCTO_BLOCK_SIZE;
    return true;
}

bool octo_next_piece(octo_piece_survey *survey, float limit, octo_piece *piece)
{
    while (!survey->block || !octo_block_has_lane(survey->block, survey->lane)) {
        if (!next_block(survey, limit)) {
            return false;
        }
    }
    piece->primitive = survey->block->primitives[survey->lane];
    piece->local = octo_block_corners(survey->block, survey->lane++);
    for (int corner = 0; corner < 3; corner++) {
        piece->world[corner] = octo_affine_point(&survey->candidate->world, octo_to_double(piece->local.at[corner]));
    }
    return true;
}
