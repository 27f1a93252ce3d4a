/* What a ray needs to know about an object, in one cache line. */
#ifndef OCTO_SCENE_TARGET_H
#define OCTO_SCENE_TARGET_H

#include "scene/record.h"

#include <stdalign.h>

/*
 * Taking a ray into an object's space in floats moves it by less than this share of the distance travelled plus the
 * object's size. The broadphase widens the ray by the first part and the object's box by the second.
 */
#define OCTO_RAY_SPREAD 0x1p-18f

typedef struct octo_target {
    alignas(64) float inverse[3][3]; /* by rows; unset if is_delicate */
    float origin[3];
    const octo_mesh *mesh; /* NULL if no query can find the object */
    uint32_t generation;
    bool is_plain;    /* visible triangles and nothing special, so a plain pick need not read the record */
    bool is_delicate; /* too flat, sheared or extreme for floats to take a ray into its space */
    bool is_instance;
} octo_target;

/* Fills in a target for a record that is up to date, standing at `world`, and gives its box for the broadphase. */
void octo_make_target(const octo_record *record, const octo_affine *world, octo_target *target, octo_box *box);

#endif
