/*
 * One batch, from its submit to its hits. It keeps its own camera and its own table of ids, so that it needs
 * nothing from the scene once it is drawn.
 */
#ifndef OCTO_GL_BATCH_H
#define OCTO_GL_BATCH_H

#include "base/array.h"
#include "base/result.h"
#include "geometry/projection.h"
#include "gl/crop.h"
#include "gl/functions.h"

#include <octopick/appearance.h>

/* The screen is drawn in regions of at most a tile and its margins, so one small target serves any viewport. */
enum { OCTO_GL_TILE = 512, OCTO_GL_TARGET_SIDE = OCTO_GL_TILE + 2 * (OCTO_GL_MAX_RADIUS + 1) };

/* An app's program uses OpenGL's depth, which cannot be tested against the picker's, so it draws into its own layer. */
typedef enum octo_gl_layer { OCTO_GL_OWN_LAYER, OCTO_GL_APP_LAYER } octo_gl_layer;

/* A rectangle of pixels that is culled, drawn and read back by itself. */
typedef struct octo_gl_pick_region {
    octo_gl_window window; /* Margins included. */
    size_t first_texel;    /* In a layer of the batch's pixel buffer, where its bottom row comes first. */
    octo_half_space depth; /* What its texels hold, as a function of a point in the world. */
    bool needs_rays;       /* Something that ray_picks.c answers for may be nearby. */
    bool trusts_rays;      /* Texels may not rank all that is nearby as a ray does, so a ray's hit is always taken. */
} octo_gl_pick_region;

/* The part of an object's appearance that its matrix does not hold. */
typedef struct octo_gl_appearance {
    float drawn_radius, margin; /* In pixels. */
    float depth_bias;
} octo_gl_appearance;

/* What it takes to rank a hit against the drawers. */
typedef struct octo_gl_ranking {
    int32_t priority;
    octo_gl_appearance appearance;
    bool is_line; /* The hit is on a line or a point. */
} octo_gl_ranking;

/* A pixel to read a hit from. */
typedef struct octo_gl_sample {
    int32_t pixel[2];
    uint32_t region;     /* OCTO_NO_INDEX outside the viewport. */
    bool has_ray_hit;    /* Its hit is already a ray's, which only a drawer can still beat. */
    octo_gl_ranking ray; /* Of that hit. */
} octo_gl_sample;

/* What shows at a pixel. */
typedef struct octo_gl_fragment {
    int32_t pixel[2];
    uint32_t id, index;
    double depth;              /* By its region's measure. */
    bool is_back_face, is_cap; /* Known only in the cast layer. */
} octo_gl_fragment;

/* What the rays of cast_layer.c found at a pixel. */
typedef struct octo_gl_cast_texel {
    double depth;
    uint32_t id, index; /* For a cap, the index is its part. */
    bool is_set, is_back_face, is_cap;
} octo_gl_cast_texel;

/* An entry of the id table: what was drawn with one id. */
typedef struct octo_gl_drawn_object {
    octo_object object;
    uint64_t asset_id;
    uint32_t instance;
    int32_t priority;
    octo_gl_appearance appearance;
    octo_outcome outcome;
    octo_precision precision;
    uint64_t order;
    float half_width;                    /* Of its lines or points, in pixels; otherwise 0. */
    bool is_cast;                        /* Rays find it: see cast_layer.c. */
    bool is_cut;                         /* By the section planes. */
    octo_mesh *mesh;                     /* The object's, retained. NULL if a drawer drew it. */
    octo_box bounds;                     /* The mesh's, or zero. */
    octo_affine world;                   /* Its drawn matrix. */
    const octo_gl_pick_region *shown_in; /* For a rectangle: NULL, or the region of its nearest fragment. */
    octo_gl_fragment nearest;
} octo_gl_drawn_object;

/* A hit in a rectangle, while they are sorted. */
typedef struct octo_gl_selected {
    octo_hit hit;
    double depth;
} octo_gl_selected;

typedef struct octo_gl_batch {
    octo_ticket ticket;
    octo_batch_callback callback;
    void *user;

    octo_camera camera;
    octo_projection projection; /* Centred on pixel (0, 0). */
    octo_half_space depth;      /* Along the view axis, from the eye. */
    float radius, tolerance, max_distance;
    float reach;         /* Of octo_scene_get_pick_reach(), in pixels. */
    float drawer_margin; /* The widest pick margin of an object with a drawer, in pixels. */
    bool is_rectangle, has_app_layer;

    OCTO_ARRAY(octo_plane) section_planes;
    OCTO_ARRAY(octo_gl_pick_region) regions;
    OCTO_ARRAY(octo_gl_sample) samples;
    OCTO_ARRAY(octo_gl_drawn_object) objects;  /* Indexed by id. */
    OCTO_ARRAY(octo_hit) hits;                 /* Reserved at the submit, so that resolving allocates nothing. */
    OCTO_ARRAY(octo_gl_selected) selected;     /* Likewise. */
    OCTO_ARRAY(octo_gl_cast_texel) cast_layer; /* Empty until it is needed. */
    size_t texel_count;                        /* In each layer. */

    GLuint buffer;
    GLsync fence; /* NULL if nothing was drawn. */
    bool is_finished;
    octo_status status;
} octo_gl_batch;

/* -1, 0 or 1, as qsort() wants. */
#define OCTO_GL_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline size_t octo_gl_first_texel(const octo_gl_batch *batch, const octo_gl_pick_region *region,
                                         octo_gl_layer layer)
{
    return (layer == OCTO_GL_APP_LAYER ? batch->texel_count : 0) + region->first_texel;
}

/* Counted from the region's first texel. */
static inline size_t octo_gl_texel_at(const octo_gl_pick_region *region, int32_t x, int32_t y)
{
    const octo_gl_window *window = &region->window;
    return (size_t)(window->high[1] - 1 - y) * (size_t)octo_gl_window_size(window, 0) + (size_t)(x - window->low[0]);
}

static inline uint64_t octo_gl_buffer_size(const octo_gl_batch *batch)
{
    return (uint64_t)batch->texel_count * (batch->has_app_layer ? 2 : 1) * sizeof(uint32_t[4]);
}

static inline float octo_gl_to_pixels(const octo_gl_batch *batch, float points)
{
    return octo_gl_saturate((double)points * octo_pixels_per_point(&batch->camera));
}

static inline octo_gl_appearance octo_gl_appearance_of(const octo_gl_batch *batch, const octo_scene *scene,
                                                       octo_object object)
{
    octo_appearance set = {0};
    (void)octo_object_get_appearance(scene, object, &set);
    return (octo_gl_appearance){octo_gl_to_pixels(batch, set.drawn_size / 2), octo_gl_to_pixels(batch, set.pick_margin),
                                set.depth_bias};
}

/* The depth at which something ranks. A bias is measured along the pixel's ray, and a depth along the view axis. */
static inline double octo_gl_biased_depth(const octo_gl_batch *batch, const int32_t pixel[2], double depth, float bias)
{
    octo_dray ray;
    const bool is_biased = bias != 0 && octo_unproject(&batch->projection, pixel[0] + 0.5, pixel[1] + 0.5, &ray);
    return is_biased ? depth - bias * octo_dot(batch->depth.gradient, ray.direction) : depth;
}

/* Fills in the regions and samples. Each region reaches `margin` pixels beyond what is asked. */
octo_status octo_gl_lay_out(octo_gl_batch *batch, octo_heap *heap, const octo_gl_batch_desc *desc, int32_t margin);

/* Fills in the hits. With NULL for `texels`, everything misses. */
void octo_gl_resolve(octo_gl_batch *batch, const uint32_t *texels);

/*
 * Reads the texels back and resolves the hits, unless the GPU is still busy and `may_wait` is false. After a failed
 * read-back the hits are misses. Returns true if it had to wait.
 */
bool octo_gl_finish_batch(const octo_gl_functions *gl, octo_heap *heap, octo_gl_batch *batch, bool may_wait);

void octo_gl_free_batch(const octo_gl_functions *gl, octo_heap *heap, octo_gl_batch *batch);

#endif
