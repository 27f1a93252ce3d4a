#include "query/survey.h"

void octo_survey_objects(octo_object_survey *survey, octo_scope *scope, bool thin_only, octo_rate_box rate,
                         const void *context)
{
    survey->scope = scope;
    survey->thin_only = thin_only;
    const size_t first_index = thin_only ? OCTO_INDEX_THIN : 0;
    survey->cursor = scope->is_listed ? 0 : first_index;
    octo_search_begin(&survey->search, &scope->scene->indexes[first_index].tree, rate, context,
                      &scope->work.nodes_visited);
}

static bool next_slot(octo_object_survey *survey, float limit, float ranked_limit, octo_slot *slot)
{
    octo_search *search = &survey->search;
    if (survey->scope->is_listed) {
        return octo_scope_next_listed(survey->scope, &survey->cursor, slot);
    }
    for (;;) {
        if (octo_search_next(search, octo_index_has_priorities(survey->cursor) ? ranked_limit : limit, slot)) {
            return true;
        }
        if (survey->cursor + 1 == OCTO_INDEX_COUNT) {
            return false;
        }
        const octo_tree *next = &survey->scope->scene->indexes[++survey->cursor].tree;
        octo_search_begin(search, next, search->rate, search->context, search->nodes_visited);
    }
}

bool octo_next_subject(octo_object_survey *survey, float limit, float ranked_limit, octo_subject *subject)
{
    for (octo_slot slot = OCTO_TOP; next_slot(survey, limit, ranked_limit, &slot);) {
        const octo_mesh *mesh = octo_record_at(survey->scope->scene, slot)->mesh;
        if (mesh && (!survey->thin_only || octo_mesh_is_thin(mesh))) {
            survey->scope->work.objects_tested++;
            if (octo_scope_admits(survey->scope, slot, subject)) {
                return true;
            }
        }
    }
    return false;
}

void octo_survey_pieces(octo_piece_survey *survey, octo_scope *scope, const octo_subject *subject, octo_rate_box rate,
                        const void *context)
{
    static const octo_tree no_tree = {0};
    const octo_mesh *mesh = subject->target.mesh;
    survey->scope = scope;
    survey->subject = subject;
    survey->next_block = 0;
    survey->end_block = scope->is_linear ? mesh->block_count : 0;
    survey->block = NULL;
    octo_search_begin(&survey->search, scope->is_linear ? &no_tree : &mesh->tree, rate, context,
                      &scope->work.nodes_visited);
}

static bool next_block(octo_piece_survey *survey, float limit)
{
    const octo_mesh *mesh = survey->subject->target.mesh;
    if (survey->next_block == survey->end_block) {
        uint32_t leaf = 0;
        if (!octo_search_next(&survey->search, limit, &leaf)) {
            return false;
        }
        survey->next_block = (size_t)leaf * octo_mesh_blocks_per_leaf(mesh);
        survey->end_block = survey->next_block + octo_mesh_blocks_per_leaf(mesh);
    }
    survey->block = octo_mesh_block(mesh, survey->next_block++, &survey->spare);
    survey->lane = 0;
    survey->scope->work.triangles_tested += OCTO_BLOCK_SIZE;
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
        piece->world[corner] = octo_affine_point(&survey->subject->world, octo_widen(piece->local.at[corner]));
    }
    return true;
}
