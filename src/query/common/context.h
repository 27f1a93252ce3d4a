/* What every query starts from: the refreshed scene, the checked options, and where its candidates come from. */
#ifndef OCTO_QUERY_CONTEXT_H
#define OCTO_QUERY_CONTEXT_H

#include "scene/billboard.h"
#include "scene/scene.h"
#include "shape/shape.h"

#include <string.h>

typedef struct octo_query_context {
    const octo_scene *scene;
    const octo_pick_options *options; /* never NULL */
    bool allows_fast_path;
    bool ignores_margins;    /* as if no object had a pick margin */
    bool is_listed;          /* the candidates are listed, and not found in the object indexes */
    const octo_object *list; /* NULL: the listed candidates are the options' root and its descendants */
    size_t list_length;
    /* What billboards turn to: a camera, or else a bare ray's origin. With neither, they keep their world matrix. */
    bool has_camera;
    const float *eye;
    octo_search_settings search;
    octo_viewpoint camera_viewpoint; /* last, and unset without a camera */
} octo_query_context;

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
    static const octo_query_context initial = {.allows_fast_path = true};
    /* gcc turns an assignment this large into a slow `rep stos`. */
    memcpy(context, &initial, offsetof(octo_query_context, camera_viewpoint));
    context->scene = scene;
    context->options = &defaults;
    context->search.instruction_set = scene->instruction_set;
    OCTO_TRY(options ? octo_context_set_options(context, options) : OCTO_OK);
    return octo_scene_make_current(scene);
}

/* Checks that every listed object is alive, and makes them the only candidates. */
octo_status octo_context_set_list(octo_query_context *context, const octo_object *objects, size_t count);

static inline uint32_t octo_wanted_layers(const octo_pick_options *options)
{
    return options->layers != 0 ? options->layers : OCTO_ALL_LAYERS;
}

/* The filter mask of the objects whose layers and visibility the options admit. */
static inline octo_filter_mask octo_wanted_mask(const octo_query_context *context)
{
    const uint32_t layers = octo_wanted_layers(context->options);
    return octo_mask_of_layers(layers, false) | octo_mask_of_layers(layers, context->options->include_hidden);
}

/* Has billboards turn to a camera, which may be NULL. A query that can meet no billboard does not look at it. */
static inline void octo_context_set_camera(octo_query_context *context, const octo_camera *camera)
{
    context->has_camera =
        camera &&
        ((octo_indexes_in_use(&context->scene->spaces) & OCTO_BILLBOARD_KINDS) != 0 || context->options->at_rest) &&
        octo_viewpoint_from_camera(camera, &context->camera_viewpoint) == OCTO_OK;
}

/* False if the query has neither a camera nor an eye. */
bool octo_context_viewpoint(const octo_query_context *context, octo_viewpoint *viewpoint);

void octo_add_stats(octo_query_stats *total, const octo_query_stats *stats);

/* Adds the work done to the options' statistics. */
static inline void octo_context_close(const octo_query_context *context)
{
    if (context->options->stats) {
        octo_add_stats(context->options->stats, &context->search.stats);
    }
}

#endif
