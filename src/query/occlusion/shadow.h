/*
 * The shadow of a triangle: the pixels that it covers, and how far off a point must be there for it to be hidden.
 * Shadows allow for rounding, so a ray to any point in one would find that the point is occluded.
 */
#ifndef OCTO_QUERY_SHADOW_H
#define OCTO_QUERY_SHADOW_H

#include "query/common/candidate.h"
#include "query/common/screen_query.h"

/*
 * A point still lies on a surface if moving it sideways by this many pixels would put it there. Like a renderer's
 * slope-scaled polygon offset, this keeps an edge that is tessellated apart from its face.
 */
#define OCTO_POLYGON_OFFSET_PIXELS 0.1

/*
 * A line or point near the pointer loses to what is under the pointer if it lies behind that by more than this many
 * times its distance from the ray. So a line beside a step, or on a curved face, is still picked.
 */
#define OCTO_CLEARLY_BEHIND 4

static inline float octo_drawn_radius(const octo_candidate *candidate, const octo_screen_query *screen)
{
    return octo_points_to_pixels(screen, octo_extras_of(candidate->data)->drawn_size / 2);
}

/*
 * Bounds on screen, in rendered pixels from the pointer. Nearness is a reversed depth that is linear in the pixel on
 * any plane: 1 / w in perspective, and otherwise minus the distance along the pointer's ray.
 */
typedef struct octo_screen_box {
    octo_interval x, y;
    double nearness; /* of its nearest point */
} octo_screen_box;

/* What the triangles of one object have in common, around a point where one of them has stopped a ray. */
typedef struct octo_occluder {
    const octo_screen_query *screen;
    const octo_candidate *candidate;
    octo_dvec3 steps[3];         /* from octo_pixel_steps */
    double error;                /* how far rounding can move a ray, in world units */
    double depth_error;          /* the same for the test of whether a point is behind a hit */
    double margin, margin_slope; /* `error` in pixels: at the pointer, and what each pixel from there adds */
    double least_w;              /* the margin does not hold for what is nearer */
    double facing;               /* 1 or -1; triangles that face the other way cast no shadow. 0: either does */

    /* Zero but for a curved shape, whose facets stand in for it. */
    double tolerance;    /* of the facets, in the mesh's space; `error` includes it */
    double least_cosine; /* A facet that a ray meets more obliquely may face another way than the surface. */
} octo_occluder;

enum { OCTO_MAX_SHADOW_SIDES = 8 };

/* Each vector (a, b, c) here stands for the function a * x + b * y + c of a pixel. */
typedef struct octo_shadow {
    /* Not negative inside: the edge from each corner to the next, and then the planes that cut the triangle. */
    octo_dvec3 sides[OCTO_MAX_SHADOW_SIDES];
    size_t side_count;
    octo_dvec3 nearness; /* what is less near is hidden */
    octo_dvec3 approach; /* in perspective: the cosine at which a ray meets it, times that ray's length */
    double margin, margin_slope;
    double facing;
    int32_t priority;

    const octo_mesh *mesh_with_holes; /* NULL if the triangle has no holes; the rest is then unset */
    const octo_alpha_mask *mask;
    octo_dvec3 uvs[2]; /* u and v at the corner opposite each edge */
} octo_shadow;

/* How far a point must be behind an object's surface, given its position's rounding and any negative depth bias. */
double octo_occluder_slack(const octo_scene *scene, const octo_candidate *candidate);

/* Returns false for an object that casts no shadows. The occluder borrows the screen and the candidate. */
bool octo_make_occluder(octo_occluder *occluder, const octo_scene *scene, const octo_screen_query *screen,
                        const octo_candidate *candidate, octo_dvec3 point);

/* The corners are in the world. Returns false if the triangle is not sure to hide anything. */
bool octo_make_shadow(octo_shadow *shadow, const octo_occluder *occluder, uint32_t triangle,
                      const octo_dvec3 corners[3]);

/* Whether the triangle is sure to have no hole where it overlaps a box's rectangle, widened by a margin. */
bool octo_shadow_is_solid(const octo_shadow *shadow, const octo_screen_box *box, double margin);

bool octo_shadow_hides(const octo_shadow *shadow, const octo_screen_box *box);

/* Bounds the lengths of the perspective rays through a box's rectangle, from the eye to where w is 1. */
octo_interval octo_view_ray_lengths(const octo_dvec3 steps[3], const octo_screen_box *box);

/* The values that one of a shadow's functions takes in a box's rectangle, widened by a margin. */
static inline octo_interval octo_range_on_screen(octo_dvec3 function, const octo_screen_box *box, double margin)
{
    const double middle =
        (function.x * (box->x.low + box->x.high) + function.y * (box->y.low + box->y.high)) / 2 + function.z;
    const double spread = fabs(function.x) * ((box->x.high - box->x.low) / 2 + margin) +
                          fabs(function.y) * ((box->y.high - box->y.low) / 2 + margin);
    return (octo_interval){middle - spread, middle + spread};
}

#endif
