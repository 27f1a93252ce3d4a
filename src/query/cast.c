#include "query/cast.h"

#include "base/compiler.h"
#include "narrowphase/solid_box.h"
#include "narrowphase/triangle.h"

#include <float.h>
#include <string.h>

/* A surface that lies in a section plane is kept, although the two distances are rounded differently. */
#define SECTION_SLACK 0x1p-20

/* Rounding to 40 bits first gives two triangles the same float for one point, even midway between two floats. */
static float world_distance(const octo_cast *cast, double along)
{
    const double distance = cast->offset + cast->scale * along;
    const double shifted = distance * (0x1p13 + 1);
    return (float)(shifted - (shifted - distance)) + 0.0f;
}

static void shorten(octo_cast *cast, float max_distance)
{
    cast->max_distance = octo_minf(cast->max_distance, max_distance);
    cast->local_limit = cast->offset == 0 && cast->scale == 1
                            ? cast->max_distance
                            : (float)((cast->max_distance * (1 + 0x1p-22) - cast->offset) / cast->scale);
}

static bool is_in_range(const octo_cast *cast, float distance)
{
    return distance >= cast->min_distance && distance <= cast->max_distance && distance <= FLT_MAX;
}

static void take(octo_cast *cast, octo_contact *contact, double exact_distance)
{
    octo_trace *trace = cast->trace;
    contact->rank.slot = cast->slot;
    contact->rank.priority = cast->subject ? cast->subject->record->priority : 0;
    contact->point = octo_advance(octo_widen(trace->ray.origin), octo_widen(trace->ray.direction), exact_distance);
    if (cast->subject && !octo_accept(trace->scope, cast->subject, &trace->ray, contact)) {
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

void octo_cast_settle(octo_cast *cast, const octo_block *block, unsigned lanes)
{
    for (; lanes != 0 && octo_block_has_lane(block, octo_lowest_bit(lanes)); lanes &= lanes - 1) {
        const unsigned lane = octo_lowest_bit(lanes);
        const octo_corners corners = octo_block_corners(block, lane);
        octo_crossing crossing;
        if (!octo_cross_triangle(cast->origin, cast->direction, &corners, &crossing)) {
            continue;
        }
        const float distance = world_distance(cast, crossing.along);
        if (crossing.along < 0 || !is_in_range(cast, distance)) {
            continue;
        }
        octo_contact contact = {
            .rank = {.distance = distance, .primitive = block->primitives[lane]},
            .is_back_face = crossing.is_back_face,
            .weights = {crossing.weights[0], crossing.weights[1], crossing.weights[2]},
            .local_point = octo_advance(octo_widen(cast->origin), octo_widen(cast->direction), crossing.along),
            .normal = crossing.normal,
        };
        take(cast, &contact, cast->offset + cast->scale * crossing.along);
    }
}

/* A ray that starts inside the box hits it there and then. */
static void cast_box(octo_cast *cast)
{
    octo_affine unused;
    const octo_box box = octo_subject_box(cast->subject, &unused);
    octo_box_crossing crossing;
    if (!octo_cross_box(cast->origin, cast->direction, &box, &crossing) ||
        world_distance(cast, crossing.exit) < cast->min_distance) {
        return;
    }
    const float entry = world_distance(cast, crossing.entry);
    const bool starts_inside = entry < cast->min_distance;
    octo_contact contact = {
        .rank = {.distance = starts_inside ? cast->min_distance : entry, .primitive = OCTO_NO_INDEX},
        .normal = starts_inside ? (octo_vector){0} : crossing.normal,
    };
    if (is_in_range(cast, contact.rank.distance)) {
        take(cast, &contact, starts_inside ? cast->min_distance : cast->offset + cast->scale * crossing.entry);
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
    octo_narrow(octo_advance(nearby, unit, start), cast->origin);
    octo_narrow(unit, cast->direction);
    return true;
}

static bool localize(octo_cast *cast)
{
    const octo_trace *trace = cast->trace;
    const octo_subject *subject = cast->subject;
    octo_interval kept = {0, INFINITY};
    octo_clip_by_sections(trace->scope, subject, octo_widen(trace->ray.origin), octo_widen(trace->ray.direction),
                          &kept);
    cast->min_distance = octo_maxf(cast->min_distance, (float)(kept.low * (1 - SECTION_SLACK)));
    cast->max_distance = octo_trace_reach(trace, subject->record->priority);

    if (subject->precision == OCTO_PRECISION_WORLD_BOX) {
        memcpy(cast->origin, trace->ray.origin, sizeof cast->origin);
        memcpy(cast->direction, trace->ray.direction, sizeof cast->direction);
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
    octo_cast cast;
    octo_cast_begin(&cast, trace, slot, &subject.target);
    cast.subject = &subject;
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
