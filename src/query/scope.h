/* Which objects a query looks at, and how closely: its options, checked and applied. */
#ifndef OCTO_QUERY_SCOPE_H
#define OCTO_QUERY_SCOPE_H

#include "geometry/polygon.h"
#include "scene/scene.h"

#include <octopick/hit.h>

typedef struct octo_scope {
    const octo_scene *scene;
    const octo_pick_options *options; /* never NULL */
    bool is_plain;                    /* the options leave plain targets as they are */
    bool is_listed;                   /* the candidates come from octo_scope_next_listed, not from the object indexes */
    const octo_object *list;          /* NULL: the listed candidates are the options' root and its descendants */
    size_t list_length;
    bool is_linear; /* the meshes' indexes are not used either */
    octo_query_stats work;
} octo_scope;

/* One object as a query sees it. */
typedef struct octo_subject {
    octo_target target;
    octo_affine world;
    const octo_record *record;
    size_t section_plane_count; /* of the options' planes: all or none */
    octo_slot slot;
    octo_precision precision; /* never the best */
    octo_faces faces;
    bool is_unavailable; /* its triangles were asked for, but its oriented box is all there is */
} octo_subject;

octo_status octo_check_options(const octo_scene *scene, const octo_pick_options *options);

/* The part of octo_scope_open that a pick without options can skip. */
octo_status octo_scope_take_options(octo_scope *scope, const octo_pick_options *options);

/* Checks the options, which may be NULL, and brings the scene's indexes up to date. */
static inline octo_status octo_scope_open(octo_scope *scope, octo_scene *scene, const octo_pick_options *options)
{
    static const octo_pick_options defaults = {0};
    if (!scene) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *scope = (octo_scope){.scene = scene, .options = &defaults, .is_plain = true};
    OCTO_TRY(options ? octo_scope_take_options(scope, options) : OCTO_OK);
    return octo_scene_make_current(scene);
}

/* Checks that every listed object lives, and makes them the only candidates. */
octo_status octo_scope_set_list(octo_scope *scope, const octo_object *objects, size_t count);

void octo_add_work(octo_query_stats *total, const octo_query_stats *work);

/* Reports the work done to the options' statistics. */
static inline void octo_scope_close(const octo_scope *scope)
{
    if (scope->options->stats) {
        octo_add_work(scope->options->stats, &scope->work);
    }
}

/* Whether an object takes part in the query. If it does, this fills in `subject`. */
bool octo_scope_admits(const octo_scope *scope, octo_slot slot, octo_subject *subject);

/* Fills in `subject` for an object that is known to take part. */
void octo_scope_subject(const octo_scope *scope, octo_slot slot, octo_subject *subject);

/* `cursor` starts as 0. */
bool octo_scope_next_listed(const octo_scope *scope, size_t *cursor, octo_slot *slot);

/* Narrows `span` to the t for which the section planes keep `from + step * t`. */
void octo_clip_by_sections(const octo_scope *scope, const octo_subject *subject, octo_vector from, octo_vector step,
                           octo_interval *span);

/* Leaves what the section planes keep of a polygon in the world. */
void octo_cut_by_sections(const octo_scope *scope, const octo_subject *subject, octo_polygon *polygon);

/* The box that stands for a subject at box precision, and the transform that takes it into the world. */
octo_box octo_subject_box(const octo_subject *subject, octo_affine *transform);

#endif
