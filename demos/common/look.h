/* How meshes and objects appear. */
#ifndef DEMOS_COMMON_LOOK_H
#define DEMOS_COMMON_LOOK_H

#include "common/basics.h"

/* The diameter of drawn points and the width of drawn lines, in window points. */
enum { DRAWN_POINT_SIZE = 3, DRAWN_LINE_WIDTH = 1 };

/* Every object that is drawn has one of these as its user data. An object with a priority is drawn unlit, on top. */
typedef struct look {
    color color;
    octo_mesh *mesh;    /* Drawn in place of the object's own, which may be a collider. May be NULL. */
    color tint;         /* Mixed into the colour, by its opacity. */
    float gloss;        /* From 0 to 1. */
    float glow[3];      /* Black: whatever glow the hover behavior gives. */
    uint16_t id;        /* For renderer_draw_ids(). */
    bool shows_through; /* Its glow is seen faintly through whatever covers it. */
    bool glows_in_part; /* Only `glowing_part` of its mesh glows, and it takes the glow's colour. */
    uint32_t glowing_part;
    const mat4s *joints; /* The pose of a mesh that has a skin. */
    size_t joint_count;
    const float *morph_weights;
    size_t morph_count;
} look;

/* What a mesh is drawn with, beside its own positions and UVs. Each field may be zero, and all is copied. */
typedef struct surface {
    const float *normals;   /* Three a vertex. NULL: faces are flat, unless `is_smooth`. */
    bool is_smooth;         /* Faces that share a vertex share a normal there. */
    bool is_closed;         /* Its back faces are never seen. */
    bool is_one_sided;      /* Its back faces are not drawn, unless a section shows them as its inside. */
    bool is_blended;        /* The alpha of its texels and vertices is opacity too. */
    const float *uvs;       /* Two a vertex. NULL: the mesh's own. */
    const float *colors;    /* Four a vertex. */
    const uint8_t *texture; /* RGBA. Meshes that give the same pointer share one copy. */
    int width, height;
    octo_wrap wrap_u, wrap_v;
    float cutoff;               /* Where the texel's alpha times the vertices' is less, there is a hole. */
    const octo_skin_desc *skin; /* Each vertex's weights must add up to 1. */
} surface;

#endif
