/* Where a billboard is drawn, for a given eye. */
#ifndef OCTO_SCENE_BILLBOARD_H
#define OCTO_SCENE_BILLBOARD_H

#include "geometry/projection.h"
#include "scene/extras.h"
#include "scene/space.h"

/* What billboards need to know of a camera, or of a bare ray. */
typedef struct octo_viewpoint {
    bool has_screen; /* false for a bare ray, which has only an eye */
    bool has_eye;    /* false for an orthographic camera */
    octo_dvec3 eye;
    octo_dvec3 right, up, back; /* orthonormal */
    octo_half_space point_size; /* a window point's length in the world */
} octo_viewpoint;

/* Returns OCTO_ERROR_NO_RAY for a camera that shows nothing. */
octo_status octo_viewpoint_from_camera(const octo_camera *camera, octo_viewpoint *viewpoint);
octo_viewpoint octo_viewpoint_at(const float eye[3]);

/* The matrix that an object with this world matrix is drawn with. An entry too large for a float is NaN. */
octo_affine octo_billboard_matrix(const octo_extras *extras, const octo_affine *world, const octo_viewpoint *viewpoint);

/*
 * Gives a billboard's box for the broadphase, and returns how many points beyond it the billboard may reach on screen.
 * The box is not in range if the billboard is not.
 */
float octo_billboard_box(const octo_extras *extras, const octo_affine *world, const octo_box *bounds, octo_box *box);

/*
 * Widens a world box until it holds its billboards, which reach at most `points` on screen beyond their own boxes.
 * `stretch` is what their group has undergone since those were made.
 */
octo_box octo_widen_for_billboards(const octo_box *box, float points, octo_stretch stretch,
                                   const octo_viewpoint *viewpoint);

#endif
