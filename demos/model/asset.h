/* A model as plain arrays, whatever its file's format. The reader program makes one, and the demos build from it. */
#ifndef DEMOS_MODEL_ASSET_H
#define DEMOS_MODEL_ASSET_H

#include "common/lists.h"
#include "model/affine.h"

#include <octopick/octopick.h>

#define ASSET_NONE SIZE_MAX

typedef LIST_OF(float) float_list;
typedef LIST_OF(uint32_t) index_list;
typedef LIST_OF(char) asset_name; /* One line of UTF-8. The count includes its closing 0. */

typedef struct asset_image {
    LIST_OF(uint8_t) bytes; /* The top row first. */
    uint32_t width, height;
    octo_pixel_format format; /* RGBA, or for an image that only a mask uses, alpha. */
} asset_image;

/* An image with the way that it is sampled. */
typedef struct asset_texture {
    size_t image; /* May be ASSET_NONE, which is opaque white. */
    octo_wrap wrap_u, wrap_v;
    float cutoff; /* Where alpha is less, there is a hole. A material's counts the vertices' alpha too. */
} asset_texture;

typedef struct asset_material {
    asset_texture texture;
    float color[4];  /* sRGB, and opacity. */
    bool is_blended; /* What is left by the cutoff is as opaque as its alpha says. */
    bool is_one_sided;
} asset_material;

/* Each list of vertex attributes but `positions` may be empty. */
typedef struct asset_mesh {
    asset_name name;
    float_list positions, normals, uvs, colors; /* 3, 3, 2 and 4 a vertex. Colours are sRGB. */
    float_list mask_uvs;                        /* Empty: the mask uses `uvs`. */
    LIST_OF(uint16_t) joints;                   /* These three are as in octo_skin_desc. */
    float_list weights, morph_offsets;
    index_list indices; /* Empty: no part uses the mesh. */
    size_t material;
    size_t mask; /* May be ASSET_NONE. */
    uint32_t corner_count, influence_count, joint_count, morph_count;
} asset_mesh;

typedef struct asset_node {
    asset_name name;
    size_t parent; /* An earlier node. Only the first has none. */
    affine matrix;
    transform_parts rest; /* The same transform, of which an animation replaces some parts. */
} asset_node;

typedef struct asset_joint {
    size_t node;
    affine inverse_bind;
} asset_joint;

typedef LIST_OF(asset_joint) asset_skin;

/* One use of a mesh. */
typedef struct asset_part {
    asset_name name;
    size_t node, mesh;
    size_t skin;              /* May be ASSET_NONE. With a skin, the joints place the part, and its node does not. */
    float_list morph_weights; /* At rest. */
} asset_part;

typedef enum asset_property { ASSET_TRANSLATION, ASSET_ROTATION, ASSET_SCALE, ASSET_MORPH_WEIGHTS } asset_property;
typedef enum asset_interpolation { ASSET_LINEAR, ASSET_STEP, ASSET_CUBIC } asset_interpolation;

/* The keyframes of one property. */
typedef struct asset_channel {
    size_t target;       /* A node, or for morph weights a part. */
    size_t first, width; /* Which of the property's numbers it sets. */
    float_list times;    /* In seconds, and never falling. */
    float_list values;   /* `width` a key. A cubic key has three such: in tangent, value and out tangent. */
    asset_property property;
    asset_interpolation interpolation;
} asset_channel;

typedef struct asset_animation {
    asset_name name;
    LIST_OF(asset_channel) channels;
    float duration;
} asset_animation;

typedef struct asset {
    LIST_OF(asset_image) images;
    LIST_OF(asset_material) materials;
    LIST_OF(asset_texture) masks;
    LIST_OF(asset_mesh) meshes;
    LIST_OF(asset_node) nodes;
    LIST_OF(asset_skin) skins;
    LIST_OF(asset_part) parts;
    LIST_OF(asset_animation) animations;
    double origin[3]; /* The point of the file that becomes the scene's origin. */
    bool is_far;      /* Floats cannot carry its transforms, so they must be composed in doubles. */
    bool is_z_up;
} asset;

/* Returns where an array is to be from now on, or NULL to stop. */
typedef void *(*asset_visitor)(void *items, size_t count, size_t item_size, void *user);

/* Visits the asset and then each of its arrays, an owner before what it owns. Returns the asset, or NULL. */
asset *asset_visit(asset *whole, asset_visitor visit, void *user);

/* The skin that octo_mesh_create() takes. Its joint and morph counts are 0 if the mesh is rigid. */
octo_skin_desc asset_skin_desc(const asset_mesh *mesh);

#endif
