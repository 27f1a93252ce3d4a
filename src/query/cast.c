#include "query/cast.h"

#include "geometry/checks.h"
#include "narrowphase/solid_box.h"
#include "query/kernel.h"

/* A surface that lies in a section plane is kept, although the two distances are rounded differently. */
#define SECTION_SLACK 0x1p-20

static void shorten(octo_cast *cast, float max_distance)
{
    cast->max_distance = octo_minf(cast->max_distance, max_distance);
    cast->local_limit = (float)((cast->max_distance * (1 + 0x1p-22) - cast->offset) / cast->scale);
}

void octo_cast_take(octo_cast *cast, const octo_contact *contact)
{
    octo_trace *trace = cast->trace;
    if (!octo_accept(trace->scope, cast->subject, &trace->ray, contact)) {
        return;
    }
    if (!cast->first) {
        octo_trace_offer(trace, cast->subject, contact);
        shorten(cast, octo_trace_reach(trace, contact->rank.priority));
    } else if (cast->first->rank.slot == OCTO_TOP ||
               octo_rank_precedes(trace->scope->scene, &contact->rank, &cast->first->rank)) {
        *cast->first = *contact;
        shorten(cast, contact->rank.distance);
    }
}

/* A ray that starts inside the box hits it there and then. */
static void cast_box(octo_cast *cast)
{
    octo_affine unused;
    const octo_box box = octo_subject_box(cast->subject, &unused);
    octo_box_crossing crossing;
    if (!octo_cross_box(cast->line.origin, cast->line.direction, &box, &crossing) ||
        octo_round_distance(cast->offset + cast->scale * crossing.exit) < cast->min_distance) {
        return;
    }
    const double entry = cast->offset + cast->scale * crossing.entry;
    const bool starts_inside = octo_round_distance(entry) < cast->min_distance;
    const double distance = starts_inside ? cast->min_distance : entry;
    octo_contact contact = {
        .rank = {cast->subject->record->priority, octo_round_distance(distance), cast->slot, OCTO_NO_INDEX},
        .normal = starts_inside ? (octo_vector){0} : crossing.normal,
    };
    octo_cast_place(cast, distance, &contact);
    if (octo_cast_reaches(cast, contact.rank.distance)) {
        octo_cast_take(cast, &contact);
    }
}

/*
 * Takes the ray into a delicate object's space in double precision, and starts it just short of the mesh with a unit
 * direction, where rounding it to floats does no harm.
 */
static bool localize_with_care(octo_cast *cast)
{
    const octo_affine *world = &cast->subject->world;
    const octo_box *bounds = &cast->mesh->bounds;
    octo_inverse inverse;
    if (!octo_affine_invert_flat(world, bounds, &inverse)) {
        return false;
    }
    const octo_vector origin = octo_widen(cast->trace->ray.origin);
    const octo_vector heading = octo_widen(cast->trace->ray.direction);
    const double approach = octo_dot(octo_sub(octo_affine_point(world, octo_box_centre(bounds)), origin), heading);
    const octo_vector nearby = octo_inverse_point(&inverse, world, octo_advance(origin, heading, approach));
    const octo_vector direction = octo_inverse_direction(&inverse, heading);

    cast->scale = 1 / octo_length(direction);
    const octo_vector unit = octo_scale(direction, cast->scale);
    const double start =
        octo_dot(octo_sub(octo_box_centre(bounds), nearby), unit) - 2 * octo_length(octo_box_half_size(bounds));
    cast->offset = approach + start * cast->scale;
    octo_narrow(octo_advance(nearby, unit, start), cast->line.origin);
    octo_narrow(unit, cast->line.direction);
    return octo_all_finite(cast->line.origin, 3) && octo_all_finite(cast->line.direction, 3);
}

static bool localize(octo_cast *cast)
{
    const octo_trace *trace = cast->trace;
    const octo_subject *subject = cast->subject;
    octo_interval kept = {0, INFINITY};
    octo_clip_by_sections(trace->scope, subject, octo_widen(trace->ray.origin), octo_widen(trace->ray.direction),
                          &kept);
    cast->min_distance = octo_maxf((float)(kept.low * (1 - SECTION_SLACK)), trace->ray.min_distance);
    cast->max_distance = octo_trace_reach(trace, subject->record->priority);

    if (subject->precision == OCTO_PRECISION_WORLD_BOX) {
        cast->line = octo_line_of(&trace->ray);
    } else if (subject->target.is_delicate && !localize_with_care(cast)) {
        return false;
    }
    cast->local_min = subject->target.is_delicate ? 0 : cast->min_distance;
    shorten(cast, (float)(kept.high * (1 + SECTION_SLACK)));
    return cast->min_distance <= cast->max_distance;
}

static bool suits_goal(const octo_subject *subject, octo_trace_goal goal)
{
    if (subject->precision == OCTO_PRECISION_TRIANGLES && octo_mesh_is_thin(subject->target.mesh)) {
        return false;
    }
    return subject->is_unavailable ? goal != OCTO_TRACE_FIRST_SURE : goal != OCTO_TRACE_UNAVAILABLE;
}

void octo_cast_at(octo_trace *trace, octo_slot slot)
{
    octo_subject subject;
    if (trace->is_done || !octo_scope_admits(trace->scope, slot, &subject)) {
        return;
    }
    if (trace->goal == OCTO_TRACE_CANDIDATES) {
        octo_list_object(trace->objects, octo_make_handle(slot, subject.target.generation));
        return;
    }
    octo_cast cast = {.subject = &subject, .scale = 1};
    octo_cast_begin(&cast, trace, slot, &subject.target);
    if (!suits_goal(&subject, trace->goal) || !localize(&cast)) {
        return;
    }
    octo_contact first = {.rank.slot = OCTO_TOP};
    cast.first = trace->scope->options->one_hit_per_object ? &first : NULL;
    if (subject.precision == OCTO_PRECISION_TRIANGLES) {
        octo_kernels_for(trace->scope->scene)->cast_mesh(&cast);
    } else {
        cast_box(&cast);
    }
    if (first.rank.slot != OCTO_TOP) {
        octo_trace_offer(trace, &subject, &first);
    }
}
