#include "query/snap/real_edges.h"

#include "query/common/object_iterator.h"
#include "query/snap/crease.h"
#include "query/snap/section_outline.h"
#include "shape/crease_index.h"

/* A weld is at most this share of a mesh's diagonal. A wider one would join every edge to most of the others. */
#define WIDEST_WELD (1.0 / 64)

/* Takes a distance into the mesh's space, by the largest scale. */
static double local_weld_distance(const octo_candidate *candidate, double distance)
{
    double scale = 0;
    for (int axis = 0; axis < 3; axis++) {
        scale = octo_max(scale, octo_length(octo_to_double(candidate->world.axes[axis])));
    }
    const double diagonal = 2 * octo_length(octo_box_half_size(&candidate->proxy.mesh->bounds));
    return scale > 0 ? octo_min(distance / scale, WIDEST_WELD * diagonal) : 0;
}

void octo_edge_source_init(octo_edge_source *source, octo_query_context *context, const octo_candidate *candidate,
                           double crease_angle, double weld_distance)
{
    source->context = context;
    source->candidate = candidate;
    source->crease_angle = crease_angle + OCTO_ANGLE_SLACK;
    source->crease_cosine = cos(source->crease_angle);
    source->least_rounding = weld_distance > 0 ? local_weld_distance(candidate, weld_distance) / 2 : 0;
    source->least_sharpness = octo_least_sharpness(candidate->proxy.mesh, &candidate->world, crease_angle);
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
        octo_edge_piece piece = {
            {from, to}, octo_piece_rounding(batch->source, from, to), primitive->number, OCTO_NO_INDEX, side};
        if (!octo_clip_piece(batch->source, &piece) || !visitor->wants(&piece, visitor->user)) {
            continue;
        }
        if (is_triangle) {
            octo_side_batch_add(batch, primitive, &piece);
        } else {
            visitor->visit(&piece, visitor->user);
        }
    }
    return *visitor->limit;
}

static float split_if_visible(const octo_shape_primitive *triangle, void *user)
{
    const octo_side_batch *batch = user;
    return octo_candidate_hides(batch->source->candidate, triangle->number) ? *batch->visitor->limit
                                                                            : split_into_pieces(triangle, user);
}

void octo_visit_real_edges(const octo_edge_source *source, const octo_piece_visitor *visitor)
{
    octo_side_batch batch;
    octo_side_batch_init(&batch, source, visitor);
    octo_primitive_visitor splitter = {score_for_pieces, split_into_pieces, &batch, *visitor->limit, 0};
    if (source->least_sharpness > 0) {
        splitter.visit = split_if_visible;
        octo_visit_sharp_triangles(source->candidate->proxy.mesh, source->least_sharpness, &source->context->search,
                                   &splitter);
    } else {
        octo_visit_primitives(source->context, source->candidate, &splitter);
    }
    octo_side_batch_flush(&batch);
    octo_visit_section_edges(source, visitor);
}
