/* Drives a query that is not along a ray: through an object index, then through each object's primitives. */
#ifndef OCTO_QUERY_ITERATORS_H
#define OCTO_QUERY_ITERATORS_H

#include "broadphase/best_first.h"
#include "query/context.h"
#include "shape/mesh.h"

/* Yields the objects that the scope admits and whose boxes rate well enough. */
typedef struct octo_object_survey {
    octo_query_context *context;
    bool thin_only;
    size_t cursor; /* into the scope's list, or the index being searched */
    octo_best_first search;
} octo_object_survey;

void octo_survey_objects(octo_object_survey *survey, octo_query_context *context, bool thin_only, octo_box_score rate,
                         const void *user);

/* `limit` is for objects of priority 0, and `ranked_limit` for those that may have another. */
bool octo_next_subject(octo_object_survey *survey, float limit, float ranked_limit, octo_candidate *candidate);

/* A triangle, segment or point, which repeats its last corner. */
typedef struct octo_piece {
    uint32_t primitive;
    octo_corners local;
    octo_dvec3 world[3];
} octo_piece;

/* Yields a subject's primitives from the leaves whose boxes, in the mesh's space, rate well enough. */
typedef struct octo_piece_survey {
    octo_query_context *context;
    const octo_candidate *candidate;
    size_t next_block, end_block;
    const octo_block *block;
    unsigned lane;
    octo_block spare;
    octo_best_first search;
} octo_piece_survey;

void octo_survey_pieces(octo_piece_survey *survey, octo_query_context *context, const octo_candidate *candidate,
                        octo_box_score rate, const void *user);
bool octo_next_piece(octo_piece_survey *survey, float limit, octo_piece *piece);

#endif
