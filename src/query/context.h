/* Which objects a query looks at, and how closely: its options, checked and applied. */
#ifndef OCTO_QUERY_CONTEXT_H
#define OCTO_QUERY_CONTEXT_H

#include "geometry/polygon.h"
#include "scene/scene.h"

#include <octopick/hit.h>

#include <string.h>

typedef struct octo_query_context {
    const octo_scene *scene;
    const octo_pick_options *options; /* never NULL */
    bool is_plain;                    /* the options leave plain targets as they are */
    bool is_listed;          /* the candidates come from octo_context_next_listed, not from the object indexes */
    const octo_object *list; /* NULL: the listed candidates are the options' root and its descendants */
    size_t list_length;
    bool is_linear; /* the meshes' indexes are not used either */
    octo_query_stats work;
} octo_query_context;

/* One object as a query sees it. */
typedef struct octo_candidate {
    octo_pick_proxy proxy;
    octo_affine world;
    const octo_object_data *data;
    size_t section_plane_count; /* of the options' planes: all or none */
    octo_slot slot;
    octo_precision precision; /* never the best */
    octo_faces faces;
    bool is_unavailable; /* its triangles were asked for, but its oriented box is all there is */
} octo_candidate;

octo_status octo_check_options(const octo_scene *scene, const octo_pick_options *options);

/* The part of octo_context_open that a pick without options can skip. */
octo_status octo_context_set_options(octo_query_context *context, const octo_pick_options *options);

/* Checks the options, which may be NULL, and brings the scene's indexes up to date. */
static inline octo_status octo_context_open(octo_query_context *context, octo_scene *scene,
                                            const octo_pick_options *options)
{
    static const octo_pick_options defaults = {0};
    if (!scene) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    static const octo_query_context initial = {.options = &defaults, .is_plain = true};
    memcpy(context, &initial, sizeof initial); /* gcc turns an assignment this large into a slow `rep stos`. */
    context->scene = scene;
    OCTO_TRY(options ? octo_context_set_options(context, options) : OCTO_OK);
    return octo_scene_make_current(scene);
}

/* Checks that every listed object lives, and makes them the only candidates. */
octo_status octo_context_set_list(octo_query_context *context, const octo_object *objects, size_t count);

void octo_add_stats(octo_query_stats *total, const octo_query_stats *work);

/* Reports the work done to the options' statistics. */
static inline void octo_context_close(const octo_query_context *context)
{
    if (context->options->stats) {
        octo_add_stats(context->options->stats, &context->work);
    }
}

/* Whether an object takes part in the query. If it does, this fills in `subject`. */
bool octo_context_admits(const octo_query_context *context, octo_slot slot, octo_candidate *candidate);

/* Fills in `subject` for an object that is known to take part. */
void octo_make_candidate(const octo_query_context *context, octo_slot slot, octo_candidate *candidate);

/* `cursor` starts as 0. */
bool octo_context_next_listed(const octo_query_context *context, size_t *cursor, octo_slot *slot);

/* Narrows `span` to the t for which the section planes keep `from + step * t`. */
void octo_clip_by_sections(const octo_query_context *context, const octo_candidate *candidate, octo_dvec3 from,
                           octo_dvec3 step, octo_interval *span);

/* Leaves what the section planes keep of a polygon in the world. */
void octo_cut_by_sections(const octo_query_context *context, const octo_candidate *candidate, octo_polygon *polygon);

/* The box that stands for a subject at box precision, and the transform that takes it into the world. */
octo_box octo_candidate_box(const octo_candidate *candidate, octo_affine *transform);

#endif
