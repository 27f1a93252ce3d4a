/*
 * Tells the sides of triangles that are real edges from those that only divide a smooth surface. A mesh stores no
 * adjacency, so a side's neighbours are found through its BVH, by position.
 */
#ifndef OCTO_QUERY_CREASE_H
#define OCTO_QUERY_CREASE_H

#include "query/snap/edge_piece.h"

enum { OCTO_BATCH_SIDES = 96, OCTO_BATCH_SLOTS = 512 };

/* A triangle, as it leaves one of its sides. Two that lie flat have opposite normals, whatever their winding. */
typedef struct octo_side_face {
    octo_dvec3 normal; /* in the world, of unit length */
    double slack;      /* how far rounding may have turned it */
} octo_side_face;

typedef struct octo_batched_side {
    octo_edge_piece piece;
    octo_side_face face; /* of the piece's triangle */
    float ends[2][3];    /* before the section planes cut it */
    uint32_t face_count; /* with just these ends */
    bool is_sharp;       /* There are two, and a clear crease. */
    bool is_smooth;      /* There are two, and no crease. Nearly all are so, and need no search of their own. */
} octo_batched_side;

/* Sides that wait for their neighbours. They come from nearby leaves, so one traversal serves them all. */
typedef struct octo_side_batch {
    const octo_edge_source *source;
    const octo_piece_visitor *visitor;
    size_t count;
    octo_box bounds;                 /* of the sides' boxes */
    uint8_t slots[OCTO_BATCH_SLOTS]; /* a hash table of the sides' places, plus 1 */
    octo_box boxes[OCTO_BATCH_SIDES];
    octo_batched_side sides[OCTO_BATCH_SIDES];
} octo_side_batch;

/* The visitor gets the sides that are creases, boundaries or non-manifold. */
void octo_side_batch_init(octo_side_batch *batch, const octo_edge_source *source, const octo_piece_visitor *visitor);

/* `piece` is what is kept of one of the triangle's sides. A full batch is flushed. */
void octo_side_batch_add(octo_side_batch *batch, const octo_shape_primitive *triangle, const octo_edge_piece *piece);

void octo_side_batch_flush(octo_side_batch *batch);

#endif
