/* One object as a query sees it: the filter and precision rules, applied. */
#ifndef OCTO_QUERY_CANDIDATE_H
#define OCTO_QUERY_CANDIDATE_H

#include "geometry/polygon.h"
#include "query/common/context.h"

typedef struct octo_candidate {
    octo_pick_proxy proxy;
    octo_affine world;
    const octo_object_data *data;
    const octo_plane *section_planes; /* those that cut it: all of the options', or none */
    size_t section_plane_count;
    octo_slot slot;
    octo_precision precision; /* never OCTO_PRECISION_BEST */
    octo_faces faces;         /* never OCTO_FACES_DEFAULT */
    bool is_unavailable;      /* its triangles were asked for, but only its oriented box can be tested */
} octo_candidate;

/* False if only an object's box can be tested. */
static inline bool octo_can_be_tested(const octo_object_data *data)
{
    return data->mesh && data->mesh->ops->method != OCTO_PICK_BOUNDS && !data->settings.is_deformed;
}

/* Whether an object takes part in the query. If it does, this fills in `candidate`. */
bool octo_context_admits(const octo_query_context *context, octo_slot slot, octo_candidate *candidate);

/* Fills in `candidate` for an object that is known to take part. */
void octo_make_candidate(const octo_query_context *context, octo_slot slot, octo_candidate *candidate);

/* The filters alone, which need no mesh or transform. The first is cheap, and the second calls the user's. */
bool octo_options_admit(const octo_query_context *context, octo_slot slot);
bool octo_filter_admits(const octo_query_context *context, octo_slot slot);

/* False if the filters turn down every member of a group's space. */
bool octo_options_admit_space(const octo_query_context *context, const octo_space *space);

/* An object's world matrix and proxy. They are stored, except for a member of a group that has moved. */
void octo_current_proxy(const octo_scene *scene, octo_slot slot, octo_affine *world, octo_pick_proxy *proxy);

static inline octo_object octo_candidate_handle(const octo_candidate *candidate)
{
    return octo_make_handle(candidate->slot, candidate->proxy.generation);
}

static inline int32_t octo_candidate_priority(const octo_candidate *candidate)
{
    return candidate->data->settings.priority;
}

static inline float octo_candidate_bias(const octo_candidate *candidate)
{
    return octo_extras_of(candidate->data)->depth_bias;
}

/* Whether a search by volume or by pixels can visit its primitives. If not, its box stands in. */
static inline bool octo_has_visitable_shape(const octo_candidate *candidate)
{
    return candidate->precision == OCTO_PRECISION_TRIANGLES && candidate->proxy.mesh->ops->visit_primitives;
}

static inline bool octo_candidate_hides(const octo_candidate *candidate, uint32_t primitive)
{
    return octo_hides_primitive(octo_extras_of(candidate->data)->hidden_parts, candidate->proxy.mesh, primitive);
}

/* The box that stands for a candidate at box precision, and the transform that takes it into the world. */
octo_box octo_candidate_box(const octo_candidate *candidate, octo_affine *transform);

void octo_corners_in_world(const octo_candidate *candidate, const octo_shape_primitive *primitive,
                           octo_dvec3 corners[3]);

/* Whether a face with this normal, in the mesh's space, is seen from behind when looked at along `view`. */
bool octo_is_back_face(const octo_candidate *candidate, octo_dvec3 local_normal, octo_dvec3 view);

/* Narrows `span` to the t for which the section planes keep `from + step * t`. */
void octo_clip_by_sections(const octo_candidate *candidate, octo_dvec3 from, octo_dvec3 step, octo_interval *span);

/* The part of a segment that they keep, from 0 at `from` to 1 at `to`. It is empty if low > high. */
static inline octo_interval octo_kept_span(const octo_candidate *candidate, octo_dvec3 from, octo_dvec3 to)
{
    octo_interval span = {0, 1};
    octo_clip_by_sections(candidate, from, octo_sub(to, from), &span);
    return span;
}

static inline bool octo_is_point_kept(const octo_candidate *candidate, octo_dvec3 point)
{
    return octo_kept_span(candidate, point, point).high > 0;
}

/* How a box lies against what section planes keep. `space` takes it into the world, or is NULL. */
octo_overlap octo_section_overlap(const octo_plane *planes, size_t count, const octo_affine *space,
                                  const octo_box *box);

/* Leaves what the section planes keep of a polygon in the world. */
void octo_cut_by_sections(const octo_candidate *candidate, octo_polygon *polygon);

#endif
