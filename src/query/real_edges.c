#include "query/real_edges.h"

#include "query/crease.h"
#include "query/object_iterator.h"
#include "query/section_outline.h"

void octo_edge_source_init(octo_edge_source *source, octo_query_context *context, const octo_candidate *candidate,
                           double crease_angle)
{
    source->context = context;
    source->candidate = candidate;
    source->crease_angle = crease_angle + OCTO_ANGLE_SLACK;
    source->crease_cosine = cos(source->crease_angle);
    octo_set_local_sections(source);
}

static float score_for_pieces(const octo_box *box, const void *batch)
{
    const octo_piece_visitor *visitor = ((const octo_side_batch *)batch)->visitor;
    return visitor->score(box, visitor->user);
}

static float split_into_pieces(const octo_shape_primitive *primitive, void *user)
{
    octo_side_batch *batch = user;
    const octo_piece_visitor *visitor = batch->visitor;
    const bool is_triangle = primitive->corner_count == 3;
    for (unsigned side = 0; side < (is_triangle ? 3 : 1); side++) {
        const octo_dvec3 from = octo_to_double(primitive->corners.at[side]);
        const octo_dvec3 to = octo_to_double(primitive->corners.at[(side + 1) % 3]);
        octo_edge_piece piece = {{from, to}, octo_rounding_between(from, to), primitive->number, OCTO_NO_INDEX, side};
        if (!octo_clip_piece(batch->source, &piece) || !visitor->wants(&piece, visitor->user)) {
            continue;
        }
        if (is_triangle) {
            octo_side_batch_add(batch, primitive, &piece);
        } else {
            visitor->visit(&piece, visitor->user);
        }
    }
    if (is_triangle) {
        octo_visit_cuts(batch->source, primitive, visitor);
    }
    return *visitor->limit;
}

void octo_visit_real_edges(const octo_edge_source *source, const octo_piece_visitor *visitor)
{
    octo_side_batch batch;
    octo_side_batch_init(&batch, source, visitor);
    octo_visit_primitives(source->context, source->candidate,
                          &(octo_primitive_visitor){score_for_pieces, split_into_pieces, &batch, *visitor->limit, 0});
    octo_side_batch_flush(&batch);
    octo_visit_cap_edges(source, visitor);
}
