/* A camera in double precision, for the brute-force answers to queries that work in pixels. */
#ifndef TESTS_QUERIES_SCREEN_H
#define TESTS_QUERIES_SCREEN_H

#include "support/oracle_object.h"
#include "support/random_scene.h"

/* Holds the points where dot(normal, point) + offset is not negative. */
typedef struct half_space {
    dvec normal;
    double offset;
} half_space;

typedef struct polygon {
    dvec corners[24];
    size_t count;
} polygon;

typedef struct screen {
    octo_camera camera;
    half_space rows[4];  /* of projection times view */
    half_space depth[2]; /* the near and far planes */
    half_space sides[4];
} screen;

screen screen_of(const octo_camera *camera);

/* Where a point is rendered, with z = 0. */
dvec screen_pixel(const screen *view, dvec point);

/* From the eye, or from the near plane of an orthographic camera. */
double screen_distance(const screen *view, dvec point);

/* Cuts a polygon down to the half spaces, and says whether it lost anything. */
bool polygon_clip(polygon *shape, const half_space *spaces, size_t count);
void polygon_section(polygon *shape, const oracle_object *object, const octo_pick_options *options);

/* The point of a segment that is drawn nearest to a pixel. */
typedef struct approach {
    double pixels; /* infinite if the planes leave nothing of it */
    dvec point;
} approach;

approach screen_approach(const screen *view, const oracle_object *object, const octo_pick_options *options, dvec from,
                         dvec to, dvec pixel);

/*
 * A random scene, after some edits, without the far-away objects whose pixels single precision cannot place. It has no
 * colliders or custom shapes, since these answers are worked out from primitives; their own tests cover their outlines.
 */
void open_near_scene(uint64_t seed, size_t object_count, random_scene *world);

#endif
