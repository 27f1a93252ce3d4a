#include "query/snap/section_outline.h"

#include "query/common/object_iterator.h"
#include "query/common/section_cap.h"

/* Planes are often put through vertices or along faces, which rounding must not leave on either side. */
static double height_over_section(const octo_local_section *section, octo_dvec3 point)
{
    const double height = octo_half_space_at(&section->kept, point);
    return fabs(height) > section->slack + section->slack_per_unit * octo_max_abs(point) ? height : 0;
}

static bool section_reaches(const octo_local_section *section, const octo_box *box)
{
    return octo_half_space_range(&section->kept, box).low <=
           section->slack + section->slack_per_unit * octo_max_abs(octo_box_max_abs(box));
}

void octo_set_local_sections(octo_edge_source *source)
{
    const octo_candidate *candidate = source->candidate;
    source->section_count = 0;
    for (uint32_t i = 0; i < candidate->section_plane_count; i++) {
        const octo_half_space in_world = octo_half_space_from_section(&candidate->section_planes[i]);
        const octo_half_space kept = octo_half_space_to_local(&in_world, &candidate->world);
        const octo_local_section section = {
            .kept = kept,
            .slack_per_unit = 0x1p-22 * octo_length(kept.gradient),
            .slack = 0x1p-24 * octo_dot(octo_abs(in_world.gradient), octo_abs(octo_to_double(candidate->world.origin))),
            .number = i};
        if (section_reaches(&section, &candidate->proxy.mesh->bounds)) {
            source->sections[source->section_count++] = section;
        }
    }
}

/* The heights have opposite signs. The result has the same bits whichever end comes first. */
static octo_dvec3 section_crossing(octo_dvec3 a, double height_a, octo_dvec3 b, double height_b)
{
    return octo_position_precedes(a, b) ? octo_lerp(a, b, height_a / (height_a - height_b))
                                        : octo_lerp(b, a, height_b / (height_b - height_a));
}

bool octo_clip_piece(const octo_edge_source *source, octo_edge_piece *piece)
{
    octo_dvec3 *ends = piece->ends;
    for (size_t i = 0; i < source->section_count; i++) {
        const octo_local_section *section = &source->sections[i];
        const double first = height_over_section(section, ends[0]);
        const double second = height_over_section(section, ends[1]);
        if (section->number == piece->plane || (first >= 0 && second >= 0)) {
            continue;
        }
        if (first <= 0 && second <= 0) {
            return false;
        }
        ends[second < 0] = section_crossing(ends[0], first, ends[1], second);
    }
    if (octo_position_precedes(ends[1], ends[0])) {
        const octo_dvec3 first = ends[1];
        ends[1] = ends[0];
        ends[0] = first;
    }
    return !octo_is_same_position(ends[0], ends[1]);
}

uint32_t octo_section_through(const octo_edge_source *source, octo_dvec3 point, double reach)
{
    for (size_t i = 0; i < source->section_count; i++) {
        const octo_local_section *section = &source->sections[i];
        if (fabs(height_over_section(section, point)) <= reach * octo_length(section->kept.gradient)) {
            return section->number;
        }
    }
    return OCTO_NO_INDEX;
}

/* A side that lies in the plane counts for the triangle that is kept. */
static bool cut_triangle(const octo_local_section *section, const octo_dvec3 corners[3], octo_dvec3 ends[2])
{
    double heights[3];
    for (int i = 0; i < 3; i++) {
        heights[i] = height_over_section(section, corners[i]);
    }
    if (heights[0] <= 0 && heights[1] <= 0 && heights[2] <= 0) {
        return false;
    }
    size_t count = 0;
    for (int i = 0; i < 3 && count < 2; i++) {
        const int next = (i + 1) % 3;
        if (heights[i] == 0) {
            ends[count++] = corners[i];
        } else if (heights[next] != 0 && (heights[i] < 0) != (heights[next] < 0)) {
            ends[count++] = section_crossing(corners[i], heights[i], corners[next], heights[next]);
        }
    }
    return count == 2;
}

typedef struct cut_search {
    const octo_edge_source *source;
    const octo_piece_visitor *visitor;
} cut_search;

static float score_for_cuts(const octo_box *box, const void *user)
{
    const cut_search *search = user;
    const float score = search->visitor->score(box, search->visitor->user);
    for (size_t i = 0; i < search->source->section_count && score < INFINITY; i++) {
        if (section_reaches(&search->source->sections[i], box)) {
            return score;
        }
    }
    return INFINITY;
}

static float visit_cuts(const octo_shape_primitive *triangle, void *user)
{
    const octo_edge_source *source = ((const cut_search *)user)->source;
    const octo_piece_visitor *visitor = ((const cut_search *)user)->visitor;
    const float(*at)[3] = triangle->corners.at;
    const octo_dvec3 corners[3] = {octo_to_double(at[0]), octo_to_double(at[1]), octo_to_double(at[2])};
    for (size_t i = 0; i < source->section_count; i++) {
        octo_edge_piece piece = {.primitive = triangle->number, .plane = source->sections[i].number};
        if (cut_triangle(&source->sections[i], corners, piece.ends) && octo_clip_piece(source, &piece)) {
            piece.rounding = octo_max(octo_triangle_rounding(corners), source->least_rounding);
            if (visitor->wants(&piece, visitor->user)) {
                visitor->visit(&piece, visitor->user);
            }
        }
    }
    return *visitor->limit;
}

/* The line that two planes share, as far as it can be within the mesh's bounds. */
static bool join_sections(const octo_edge_source *source, const octo_half_space *a, const octo_half_space *b,
                          octo_edge_piece *line)
{
    const double lengths[2] = {octo_length(a->gradient), octo_length(b->gradient)};
    if (lengths[0] == 0 || lengths[1] == 0) {
        return false;
    }
    const octo_dvec3 normals[2] = {octo_scale(a->gradient, 1 / lengths[0]), octo_scale(b->gradient, 1 / lengths[1])};
    const octo_dvec3 along = octo_cross(normals[0], normals[1]);
    const double sine = octo_length(along);
    if (sine < 0x1p-20) {
        return false;
    }
    const octo_box *bounds = &source->candidate->proxy.mesh->bounds;
    const octo_dvec3 centre = octo_box_centre(bounds);
    const octo_dvec3 offset =
        octo_add_scaled(octo_scale(octo_cross(along, normals[1]), octo_half_space_at(a, centre) / lengths[0]),
                        octo_cross(normals[0], along), octo_half_space_at(b, centre) / lengths[1]);
    const octo_dvec3 nearest = octo_add_scaled(centre, offset, 1 / (sine * sine));
    const double radius = 1.01 * octo_length(octo_box_half_size(bounds));
    line->ends[0] = octo_add_scaled(nearest, along, -radius / sine);
    line->ends[1] = octo_add_scaled(nearest, along, radius / sine);
    line->rounding = octo_piece_rounding(source, line->ends[0], line->ends[1]);
    return octo_max_abs(octo_sub(nearest, centre)) <= radius && octo_clip_piece(source, line);
}

typedef struct next_crossing {
    octo_shape_ray ray; /* first, so that the shape's callback can find the rest */
    const octo_candidate *candidate;
} next_crossing;

static void keep_next_crossing(octo_shape_ray *ray, double t, const octo_surface_point *point)
{
    if (t > ray->min_t && t < ray->max_t &&
        !octo_candidate_hides(((next_crossing *)ray)->candidate, point->primitive)) {
        ray->max_t = t;
    }
}

static bool is_on_cap(const octo_edge_source *source, const octo_edge_piece *piece)
{
    const octo_candidate *candidate = source->candidate;
    const octo_dvec3 step = octo_step_in_world(source, piece->ends[0], piece->ends[1]);
    const octo_dray ray = {.origin = octo_affine_point(&candidate->world, piece->ends[0]), .direction = step};
    const octo_section_crossing middle = {0.5, &candidate->section_planes[piece->plane]};
    octo_surface_point cap;
    return octo_max_abs(step) > 0 && octo_find_cap(&source->context->search, candidate, &ray, &middle, &cap);
}

/* The surface divides the line into stretches that are inside and outside. */
static void visit_inside_stretches(const octo_edge_source *source, const octo_edge_piece *line,
                                   const octo_piece_visitor *visitor)
{
    const octo_mesh *mesh = source->candidate->proxy.mesh;
    const octo_dvec3 step = octo_sub(line->ends[1], line->ends[0]);
    const double length = octo_length(step);
    next_crossing next = {{.search = &source->context->search, .on_hit = keep_next_crossing}, source->candidate};
    octo_to_float(line->ends[0], next.ray.line.origin);
    octo_to_float(octo_normalize(step), next.ray.line.direction);
    for (double start = 0; start + line->rounding < length; start = next.ray.max_t) {
        next.ray.min_t = start + line->rounding;
        next.ray.max_t = length;
        mesh->ops->cast_ray(mesh, &next.ray);
        octo_edge_piece piece = *line;
        piece.ends[0] = octo_lerp(line->ends[0], line->ends[1], start / length);
        piece.ends[1] = octo_lerp(line->ends[0], line->ends[1], next.ray.max_t / length);
        if (visitor->wants(&piece, visitor->user) && is_on_cap(source, &piece)) {
            visitor->visit(&piece, visitor->user);
        }
    }
}

void octo_visit_section_edges(const octo_edge_source *source, const octo_piece_visitor *visitor)
{
    const octo_candidate *candidate = source->candidate;
    if (source->section_count == 0 || candidate->proxy.mesh->corner_count != 3) {
        return;
    }
    octo_visit_primitives(
        source->context, candidate,
        &(octo_primitive_visitor){score_for_cuts, visit_cuts, &(cut_search){source, visitor}, *visitor->limit, 0});
    if (!source->context->options->section_caps || candidate->precision != OCTO_PRECISION_TRIANGLES) {
        return;
    }
    for (size_t i = 0; i < source->section_count; i++) {
        for (size_t j = i + 1; j < source->section_count; j++) {
            octo_edge_piece line = {
                .primitive = OCTO_NO_INDEX, .plane = source->sections[i].number, .side = (unsigned)j};
            if (join_sections(source, &source->sections[i].kept, &source->sections[j].kept, &line) &&
                visitor->wants(&line, visitor->user)) {
                visit_inside_stretches(source, &line, visitor);
            }
        }
    }
}
