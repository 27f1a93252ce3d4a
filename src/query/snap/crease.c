#include "query/snap/crease.h"

#include "query/common/object_iterator.h"

/* Faces that leave a side within this angle of each other are one, such as the two of a double-sided sheet. */
#define SAME_FACE_ANGLE 0.05

/* Where a side is searched for neighbours. No even subdivision has a vertex there. */
#define PROBED_SHARE 0.4370160244

/* False for a degenerate triangle, and for one that the transform flattens. The side is its first. */
static bool get_side_face(const octo_edge_source *source, const octo_dvec3 corners[3], octo_side_face *face)
{
    const octo_dvec3 a = octo_sub(corners[1], corners[0]);
    const octo_dvec3 b = octo_sub(corners[2], corners[0]);
    const double area = octo_length(octo_cross(a, b));
    const double noise = octo_longest_side(a, b) * octo_triangle_rounding(corners);
    const octo_dvec3 side = octo_affine_direction(&source->candidate->world, a);
    const octo_dvec3 outwards = octo_affine_direction(&source->candidate->world, b);
    const octo_dvec3 normal = octo_cross(side, outwards);
    const double length = octo_length(normal);
    if (area <= noise || length <= 0x1p-22 * octo_max_abs(side) * octo_max_abs(outwards)) {
        return false;
    }
    *face = (octo_side_face){octo_scale(normal, 1 / length), noise / area};
    return true;
}

/* A search for the faces along a side, whether or not they share its ends. */
typedef struct side_probe {
    const octo_edge_source *source;
    octo_dvec3 point, step;
    double rounding;
    octo_side_face own, opposite;
    bool has_opposite, is_real;
} side_probe;

static bool are_one_face(const octo_side_face *a, const octo_side_face *b)
{
    return octo_angle_between(a->normal, b->normal) <= SAME_FACE_ANGLE + a->slack + b->slack;
}

static bool make_crease(const octo_edge_source *source, const octo_side_face *a, const octo_side_face *b)
{
    return octo_angle_between(octo_scale(a->normal, -1), b->normal) > source->crease_angle + a->slack + b->slack;
}

static void add_probed_face(side_probe *probe, const octo_side_face *face)
{
    if (are_one_face(face, &probe->own)) {
        return;
    }
    if (probe->has_opposite) {
        probe->is_real |= !are_one_face(face, &probe->opposite);
        return;
    }
    probe->has_opposite = true;
    probe->opposite = *face;
    probe->is_real = make_crease(probe->source, &probe->own, face);
}

static bool runs_along_probe(const side_probe *probe, octo_dvec3 from, octo_dvec3 to)
{
    const double reach = 2 * octo_max(probe->rounding, octo_rounding_between(from, to));
    const octo_dvec3 step = octo_sub(to, from);
    return octo_segment_touches(from, to, probe->point, reach) &&
           octo_length(octo_cross(step, probe->step)) <= reach * (octo_length(step) + octo_length(probe->step));
}

static float probe_triangle(const octo_shape_primitive *triangle, void *user)
{
    side_probe *probe = user;
    const float(*at)[3] = triangle->corners.at;
    for (int i = 0; i < 3; i++) {
        const octo_dvec3 corners[3] = {octo_to_double(at[i]), octo_to_double(at[(i + 1) % 3]),
                                       octo_to_double(at[(i + 2) % 3])};
        octo_side_face face;
        if (runs_along_probe(probe, corners[0], corners[1]) && get_side_face(probe->source, corners, &face)) {
            face.normal = octo_scale(face.normal, copysign(1, octo_dot(octo_sub(corners[1], corners[0]), probe->step)));
            add_probed_face(probe, &face);
        }
    }
    return probe->is_real ? -1 : 0;
}

static float score_by_probe(const octo_box *box, const void *user)
{
    const side_probe *probe = user;
    return octo_box_touches(box, probe->point, 2 * probe->rounding) ? 0 : INFINITY;
}

static bool is_real_side(const octo_edge_source *source, const octo_batched_side *side)
{
    const octo_dvec3 from = octo_to_double(side->ends[0]);
    const octo_dvec3 to = octo_to_double(side->ends[1]);
    side_probe probe = {.source = source,
                        .point = octo_lerp(from, to, PROBED_SHARE),
                        .step = octo_sub(to, from),
                        .rounding = side->piece.rounding,
                        .own = side->face};
    octo_search_primitives(source->context, source->candidate,
                           &(octo_primitive_visitor){.score = score_by_probe, .visit = probe_triangle, .user = &probe},
                           false);
    return probe.is_real || !probe.has_opposite;
}

/* Two of these add up to a side's hash, in either order. */
static uint32_t hash_side_end(const float end[3])
{
    uint32_t bits[3];
    const float unsigned_zeros[3] = {end[0] + 0.0f, end[1] + 0.0f, end[2] + 0.0f};
    memcpy(bits, unsigned_zeros, sizeof bits);
    const uint32_t mixed = bits[0] * 0x9e3779b1u + (bits[1] ^ bits[1] >> 15) * 0x85ebca6bu + bits[2] * 0xc2b2ae35u;
    return (mixed ^ mixed >> 16) * 0x27d4eb2fu;
}

/* The slot that holds a side, or else the empty one where it belongs. */
static uint8_t *find_side_slot(octo_side_batch *batch, const float from[3], const float to[3], uint32_t hash)
{
    for (size_t slot = hash / (UINT32_MAX / OCTO_BATCH_SLOTS + 1);; slot = (slot + 1) % OCTO_BATCH_SLOTS) {
        if (batch->slots[slot] == 0) {
            return &batch->slots[slot];
        }
        const octo_batched_side *side = &batch->sides[batch->slots[slot] - 1];
        if ((octo_are_same_floats(side->ends[0], from) && octo_are_same_floats(side->ends[1], to)) ||
            (octo_are_same_floats(side->ends[1], from) && octo_are_same_floats(side->ends[0], to))) {
            return &batch->slots[slot];
        }
    }
}

/* A side belongs to the lowest-numbered of its triangles that has an area. */
static void add_neighbour(const octo_edge_source *source, octo_batched_side *side, const octo_shape_primitive *triangle,
                          unsigned corner)
{
    const octo_dvec3 corners[3] = {octo_to_double(side->ends[0]), octo_to_double(side->ends[1]),
                                   octo_to_double(triangle->corners.at[(corner + 2) % 3])};
    octo_side_face face;
    if (!get_side_face(source, corners, &face)) {
        return;
    }
    side->is_smooth = side->face_count == 1 && -octo_dot(side->face.normal, face.normal) >= source->crease_cosine;
    side->is_sharp = side->face_count == 1 && !side->is_smooth && make_crease(source, &side->face, &face) &&
                     !are_one_face(&side->face, &face);
    if (side->face_count++ == 0 || triangle->number < side->piece.primitive) {
        side->face = face;
        side->piece.primitive = triangle->number;
        side->piece.side = corner;
    }
}

static float match_triangle(const octo_shape_primitive *triangle, void *user)
{
    octo_side_batch *batch = user;
    const float(*at)[3] = triangle->corners.at;
    const uint32_t hashes[3] = {hash_side_end(at[0]), hash_side_end(at[1]), hash_side_end(at[2])};
    for (unsigned corner = 0; corner < 3; corner++) {
        const unsigned next = (corner + 1) % 3;
        const uint8_t place = *find_side_slot(batch, at[corner], at[next], hashes[corner] + hashes[next]);
        if (place > 0) {
            add_neighbour(batch->source, &batch->sides[place - 1], triangle, corner);
        }
    }
    return 0;
}

/* A neighbour has both ends of a side. In a fan of slivers, thousands of boxes may hold any one point of it. */
static float score_by_sides(const octo_box *box, const void *user)
{
    const octo_side_batch *batch = user;
    for (int axis = 0; axis < 3; axis++) {
        if (box->min[axis] > batch->bounds.max[axis] || box->max[axis] < batch->bounds.min[axis]) {
            return INFINITY;
        }
    }
    for (size_t i = 0; i < batch->count; i++) {
        if (octo_box_contains(box, &batch->boxes[i])) {
            return 0;
        }
    }
    return INFINITY;
}

void octo_side_batch_init(octo_side_batch *batch, const octo_edge_source *source, const octo_piece_visitor *visitor)
{
    batch->source = source;
    batch->visitor = visitor;
    batch->count = 0;
    batch->bounds = octo_empty_box();
    memset(batch->slots, 0, sizeof batch->slots);
}

void octo_side_batch_flush(octo_side_batch *batch)
{
    const octo_edge_source *source = batch->source;
    const octo_piece_visitor *visitor = batch->visitor;
    if (batch->count == 0) {
        return;
    }
    octo_search_primitives(source->context, source->candidate,
                           &(octo_primitive_visitor){.score = score_by_sides, .visit = match_triangle, .user = batch},
                           false);
    for (const octo_batched_side *side = batch->sides; side < batch->sides + batch->count; side++) {
        if (side->face_count > 0 && !side->is_smooth && visitor->wants(&side->piece, visitor->user) &&
            (side->is_sharp || is_real_side(source, side))) {
            visitor->visit(&side->piece, visitor->user);
        }
    }
    octo_side_batch_init(batch, source, visitor);
}

void octo_side_batch_add(octo_side_batch *batch, const octo_shape_primitive *triangle, const octo_edge_piece *piece)
{
    const float *from = triangle->corners.at[piece->side];
    const float *to = triangle->corners.at[(piece->side + 1) % 3];
    uint8_t *slot = find_side_slot(batch, from, to, hash_side_end(from) + hash_side_end(to));
    if (*slot > 0) {
        return;
    }
    const bool is_reversed = octo_position_precedes(octo_to_double(to), octo_to_double(from));
    octo_batched_side *side = &batch->sides[batch->count];
    side->piece = *piece;
    side->face_count = 0;
    side->is_smooth = false;
    memcpy(side->ends[is_reversed], from, sizeof side->ends[0]);
    memcpy(side->ends[!is_reversed], to, sizeof side->ends[0]);
    batch->boxes[batch->count] = octo_empty_box();
    for (int i = 0; i < 2; i++) {
        octo_box_add_point(&batch->boxes[batch->count], side->ends[i]);
        octo_box_add_point(&batch->bounds, side->ends[i]);
    }
    *slot = (uint8_t)++batch->count;
    if (batch->count == OCTO_BATCH_SIDES) {
        octo_side_batch_flush(batch);
    }
}
