#include "query/near_miss.h"

#include "geometry/polygon.h"
#include "query/nearby.h"

#include <string.h>

#define DEFAULT_TOLERANCE_POINTS 5

/* A line drawn on a surface wins over it, unless the surface slopes away by more than this. */
#define STEEPEST_BACKING 4

typedef struct hunt {
    octo_trace *trace;
    const octo_sight *sight;
    float radius;
    octo_scope *blockers; /* NULL where nothing can hide the nearest find */
    bool lists_all;
    octo_contact best;
} hunt;

static bool has_best(const hunt *work)
{
    return work->best.rank.slot != OCTO_TOP;
}

/* The farthest in pixels that a find of this priority can be and still count. */
static float reach_in_pixels(const hunt *work, int32_t priority)
{
    if (work->lists_all || !has_best(work) || priority > work->best.rank.priority) {
        return work->radius;
    }
    return priority == work->best.rank.priority ? work->best.pixel_distance : -1;
}

static bool beats_best(const hunt *work, const octo_contact *contact)
{
    if (!has_best(work)) {
        return true;
    }
    if (!work->lists_all && contact->rank.priority == work->best.rank.priority &&
        contact->pixel_distance != work->best.pixel_distance) {
        return contact->pixel_distance < work->best.pixel_distance;
    }
    return octo_rank_precedes(work->trace->scope->scene, &contact->rank, &work->best.rank);
}

static bool beats_surface_under_pointer(const hunt *work, const octo_contact *contact)
{
    const octo_trace *trace = work->trace;
    const octo_rank *surface = &trace->best.rank;
    if (surface->slot == OCTO_TOP || contact->rank.priority != surface->priority) {
        return surface->slot == OCTO_TOP || contact->rank.priority > surface->priority;
    }
    const octo_vector offset = octo_sub(octo_widen(contact->point), octo_widen(trace->ray.origin));
    const double off_the_ray = octo_length(octo_cross(offset, octo_widen(trace->ray.direction)));
    return contact->rank.distance <= surface->distance * (1 + 1e-5) + STEEPEST_BACKING * off_the_ray;
}

static void consider(hunt *work, const octo_subject *subject, const octo_glimpse *glimpse, octo_contact *contact)
{
    octo_trace *trace = work->trace;
    contact->rank.priority = subject->record->priority;
    contact->rank.distance = glimpse->distance;
    contact->rank.slot = subject->slot;
    contact->pixel_distance = glimpse->pixel_distance;
    octo_narrow(glimpse->point, contact->point);
    if (trace->is_done || !beats_best(work, contact) || !beats_surface_under_pointer(work, contact) ||
        !octo_accept(trace->scope, subject, &trace->ray, contact) ||
        (work->blockers && octo_is_occluded(work->blockers, work->sight, glimpse->point, contact->rank.priority))) {
        return;
    }
    if (work->lists_all && !trace->scope->options->one_hit_per_object) {
        octo_trace_offer(trace, subject, contact);
    } else {
        work->best = *contact;
    }
}

static void face_contact(const hunt *work, const octo_subject *subject, const octo_piece *piece, octo_contact *contact)
{
    const octo_vector first = octo_widen(piece->local.at[0]);
    contact->normal =
        octo_cross(octo_sub(octo_widen(piece->local.at[1]), first), octo_sub(octo_widen(piece->local.at[2]), first));
    octo_inverse inverse;
    if (octo_affine_invert_flat(&subject->world, &subject->target.mesh->bounds, &inverse)) {
        const octo_ray *ray = &work->trace->ray;
        const octo_vector view = work->sight->lens.is_perspective ? octo_sub(piece->world[0], octo_widen(ray->origin))
                                                                  : octo_widen(ray->direction);
        contact->is_back_face = octo_dot(octo_inverse_normal(&inverse, contact->normal), view) > 0;
    }
}

static bool glimpse_side(const hunt *work, const octo_subject *subject, octo_vector from, octo_vector to,
                         octo_glimpse *glimpse)
{
    return octo_sight_glimpse(work->sight, from, to, (octo_interval){0, 1}, glimpse) &&
           octo_is_near_enough(work->trace->scope, glimpse) &&
           glimpse->pixel_distance <= reach_in_pixels(work, subject->record->priority);
}

static octo_vector blend(const octo_vector corners[3], octo_vector weights)
{
    return octo_advance(octo_advance(octo_scale(corners[0], weights.x), corners[1], weights.y), corners[2], weights.z);
}

/* `from` and `to` are the barycentric weights of the side's ends. */
static void consider_side(hunt *work, const octo_subject *subject, const octo_piece *piece, octo_vector from,
                          octo_vector to)
{
    octo_glimpse glimpse;
    if (!glimpse_side(work, subject, blend(piece->world, from), blend(piece->world, to), &glimpse)) {
        return;
    }
    const octo_vector weights = octo_lerp(from, to, glimpse.along);
    const octo_vector local[3] = {octo_widen(piece->local.at[0]), octo_widen(piece->local.at[1]),
                                  octo_widen(piece->local.at[2])};
    octo_contact contact = {.rank.primitive = piece->primitive};
    octo_narrow(weights, contact.weights);
    octo_narrow(blend(local, weights), contact.local_point);
    if (!octo_mesh_is_thin(subject->target.mesh)) {
        face_contact(work, subject, piece, &contact);
    }
    consider(work, subject, &glimpse, &contact);
}

/* Section planes give a triangle new sides. Cutting its weights, and not its corners, keeps track of where they are. */
static void consider_outline(hunt *work, const octo_subject *subject, const octo_piece *piece)
{
    static const octo_vector corner_weights[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    octo_polygon outline;
    outline.count = octo_shape_corner_count(subject->target.mesh->shape);
    memcpy(outline.corners, corner_weights, sizeof corner_weights);
    for (size_t i = 0; i < subject->section_plane_count; i++) {
        const octo_half_space kept = octo_half_space_behind(&work->trace->scope->options->section_planes[i]);
        const octo_vector heights = {octo_half_space_at(&kept, piece->world[0]),
                                     octo_half_space_at(&kept, piece->world[1]),
                                     octo_half_space_at(&kept, piece->world[2])};
        (void)octo_polygon_clip(&outline, &(octo_half_space){.gradient = heights});
    }
    for (size_t side = 0; side < (outline.count == 2 ? 1 : outline.count); side++) {
        consider_side(work, subject, piece, outline.corners[side], outline.corners[(side + 1) % outline.count]);
    }
}

static void consider_primitives(hunt *work, const octo_subject *subject)
{
    const octo_vantage vantage = {work->sight, octo_lens_before(&work->sight->lens, &subject->world)};
    octo_piece_survey survey;
    octo_survey_pieces(&survey, work->trace->scope, subject, octo_rate_by_pixels, &vantage);
    for (octo_piece piece; octo_next_piece(&survey, reach_in_pixels(work, subject->record->priority), &piece);) {
        consider_outline(work, subject, &piece);
    }
}

static void consider_box_edges(hunt *work, const octo_subject *subject)
{
    octo_affine transform;
    const octo_box box = octo_subject_box(subject, &transform);
    for (size_t face = 0; face < OCTO_BOX_FACES; face++) {
        octo_polygon outline;
        octo_box_face(&box, &transform, face, &outline);
        octo_cut_by_sections(work->trace->scope, subject, &outline);
        for (size_t side = 0; side < outline.count; side++) {
            octo_glimpse glimpse;
            if (glimpse_side(work, subject, outline.corners[side], outline.corners[(side + 1) % outline.count],
                             &glimpse)) {
                consider(work, subject, &glimpse, &(octo_contact){.rank.primitive = OCTO_NO_INDEX});
            }
        }
    }
}

static void run_hunt(hunt *work, bool thin_only)
{
    octo_trace *trace = work->trace;
    const octo_vantage vantage = {work->sight, work->sight->lens};
    octo_object_survey survey;
    octo_survey_objects(&survey, trace->scope, thin_only, octo_rate_by_pixels, &vantage);
    for (octo_subject subject; octo_next_subject(&survey, reach_in_pixels(work, 0), work->radius, &subject);) {
        if (subject.precision == OCTO_PRECISION_TRIANGLES) {
            consider_primitives(work, &subject);
        } else if (!thin_only && !(subject.is_unavailable && trace->goal == OCTO_TRACE_FIRST_SURE)) {
            consider_box_edges(work, &subject);
        }
        if (work->lists_all && has_best(work)) {
            octo_trace_offer(trace, &subject, &work->best);
            work->best.rank.slot = OCTO_TOP;
        }
    }
    if (has_best(work)) {
        trace->best = work->best;
    }
}

void octo_trace_near_misses(octo_trace *trace, const octo_sight *sight)
{
    octo_sight along_ray;
    if (!sight) {
        octo_sight_from_ray(&along_ray, &trace->ray);
        sight = &along_ray;
    }
    const octo_pick_options *options = trace->scope->options;
    const octo_pick_options blocker_options = octo_blocker_options(options);
    octo_scope blockers = *trace->scope;
    blockers.options = &blocker_options;
    blockers.work = (octo_query_stats){0};

    const bool lists_all = trace->goal == OCTO_TRACE_ALL;
    const float tolerance =
        options->tolerance > 0 ? options->tolerance : DEFAULT_TOLERANCE_POINTS * sight->pixels_per_point;
    run_hunt(&(hunt){trace, sight, tolerance, lists_all ? NULL : &blockers, lists_all, {.rank.slot = OCTO_TOP}}, true);
    if (!lists_all && trace->best.rank.slot == OCTO_TOP && options->radius > 0) {
        run_hunt(&(hunt){trace, sight, options->radius, NULL, false, {.rank.slot = OCTO_TOP}}, false);
    }
    octo_add_work(&trace->scope->work, &blockers.work);
}
