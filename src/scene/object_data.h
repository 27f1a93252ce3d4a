/* All that a scene knows about one object. What the fast path reads is kept apart, in an octo_pick_proxy. */
#ifndef OCTO_SCENE_OBJECT_DATA_H
#define OCTO_SCENE_OBJECT_DATA_H

#include "geometry/affine.h"

#include <octopick/object.h>

/* An object's place in its scene's arrays: the low half of its handle. The high half is its generation. */
typedef uint32_t octo_slot;

/* Slot 0 is the parent of all roots. As a link to a child or sibling, it means none. */
enum { OCTO_ROOT_SLOT = 0 };

typedef enum octo_index_kind {
    OCTO_INDEX_PRIORITISED, /* objects with a priority or a depth bias */
    OCTO_INDEX_STATIC,
    OCTO_INDEX_MOVING,
    OCTO_INDEX_LINES_AND_POINTS, /* picked by their distance in pixels */
    OCTO_INDEX_PRIORITISED_LINES_AND_POINTS,
    /* The rest reach beyond their boxes on screen, so a query has to widen those. */
    OCTO_INDEX_DRAWN_SIZES,
    OCTO_INDEX_MARGINS,
    OCTO_INDEX_PRIORITISED_SIZED, /* with a pick margin or a drawn size */
    OCTO_INDEX_BILLBOARDS,
    OCTO_INDEX_LINE_AND_POINT_BILLBOARDS,
    OCTO_INDEX_MARGIN_BILLBOARDS,
    OCTO_INDEX_PRIORITISED_BILLBOARDS,
    OCTO_INDEX_COUNT,
    OCTO_INDEX_NONE = OCTO_INDEX_COUNT
} octo_index_kind;

/* Sets of indexes, with a bit for each. */
enum {
    OCTO_BILLBOARD_KINDS = 1u << OCTO_INDEX_BILLBOARDS | 1u << OCTO_INDEX_LINE_AND_POINT_BILLBOARDS |
                           1u << OCTO_INDEX_MARGIN_BILLBOARDS | 1u << OCTO_INDEX_PRIORITISED_BILLBOARDS,
    OCTO_MARGIN_KINDS = 1u << OCTO_INDEX_MARGINS | 1u << OCTO_INDEX_PRIORITISED_SIZED |
                        1u << OCTO_INDEX_MARGIN_BILLBOARDS | 1u << OCTO_INDEX_PRIORITISED_BILLBOARDS,
    OCTO_SIZED_KINDS = 1u << OCTO_INDEX_DRAWN_SIZES | 1u << OCTO_INDEX_LINE_AND_POINT_BILLBOARDS | OCTO_MARGIN_KINDS,
    OCTO_NEAR_MISS_KINDS =
        1u << OCTO_INDEX_LINES_AND_POINTS | 1u << OCTO_INDEX_PRIORITISED_LINES_AND_POINTS | OCTO_SIZED_KINDS,
    OCTO_PRIORITISED_KINDS = 1u << OCTO_INDEX_PRIORITISED | 1u << OCTO_INDEX_PRIORITISED_LINES_AND_POINTS |
                             1u << OCTO_INDEX_PRIORITISED_SIZED | 1u << OCTO_INDEX_PRIORITISED_BILLBOARDS
};

/* Whether a hit in one of these indexes may beat a nearer one. */
static inline bool octo_any_has_priorities(unsigned kinds)
{
    return (kinds & OCTO_PRIORITISED_KINDS) != 0;
}

/* What a refresh can keep of an object's proxy. Each value includes the one before. */
typedef enum octo_reuse {
    OCTO_REUSE_NOTHING,
    OCTO_REUSE_SETTINGS, /* It is indexed in the world, with no extras, and only its matrix has changed since. */
    OCTO_REUSE_INVERSE   /* It has not turned or scaled either. */
} octo_reuse;

typedef struct octo_extras octo_extras;

/* The properties that change how an object is picked. Zero is the default of each, which the fast path relies on. */
typedef struct octo_pick_settings {
    octo_alpha_mask *alpha_mask;
    octo_extras *extras;
    int32_t priority;
    octo_precision precision : 8;
    octo_faces faces : 8;
    unsigned is_deformed : 8; /* A bool here would start a new word in the layout that Windows gives bit-fields. */
} octo_pick_settings;

typedef struct octo_object_data {
    uint32_t generation;
    bool is_alive : 1;
    bool is_static : 1;
    bool is_hidden : 1;
    bool has_effect : 1;      /* the effect scale is not 1, 1, 1 */
    bool has_matrix : 1;      /* `local` was set as a matrix, so rotation and scale are out of date */
    bool has_space : 1;       /* its descendants are the members of an octo_space */
    bool wants_space : 1;     /* the next refresh should give it one */
    bool is_height_stale : 1; /* `height` is out of date, and so is every ancestor's */
    /* Whole-byte fields separate the bit-fields, which avoids a store-forwarding stall. */
    uint8_t index;         /* the octo_index_kind that holds the slot, as of the last refresh */
    bool is_stale : 1;     /* the world matrix is out of date, and so are those that depend on it */
    bool is_all_stale : 1; /* every inherited field is out of date, in all descendants too */
    bool is_pickable : 1;
    bool has_followers : 1; /* a descendant is indexed in the world, so moves must mark it even through a space */
    bool is_pending : 1;    /* it is on the list of slots that the next refresh updates */
    bool is_edited : 1;     /* it is pending for more than an effect scale */
    bool is_hidden_in_hierarchy : 1; /* inherited: it or an ancestor is hidden */
    bool is_held : 1;                /* inherited: it or an ancestor is held pickable */
    uint8_t reuse;                   /* an octo_reuse */
    octo_slot parent, first_child;
    octo_affine local; /* It ends the first cache line, which is all that a move reads. */

    octo_affine inherited_world; /* Read it through octo_stored_world. */
    uint32_t space;              /* inherited: the one that it is a member of */
    uint32_t depth;              /* inherited; 1 for a root */
    octo_slot link;              /* the next on the free list, the notification list or octo_resolve's stack */
    octo_slot next_sibling;
    octo_slot previous_sibling; /* the first child's is the last child */
    uint32_t indexed_space;     /* the space that has its index */
    octo_mesh *mesh;
    octo_pick_settings settings;
    uint32_t layers;
    uint32_t instance;
    uint32_t holds;
    uint32_t height;

    float effect_scale[3], rotation[4], scale[3];
    octo_slot next_user, previous_user; /* of the same mesh */
    uint64_t serial;                    /* the order of creation */
    void *user_data;
    char *name;
} octo_object_data;

_Static_assert(sizeof(octo_object_data) <= 256, "It fills four cache lines, of which a refresh reads up to three.");

/* Such an object's `inherited_world` is unused, so that moving it touches only one cache line. */
static inline bool octo_world_is_local(const octo_object_data *data)
{
    return data->parent == OCTO_ROOT_SLOT && !data->has_effect;
}

/* The world matrix of an object that is not stale; for a member, as if its group had the reference matrix. */
static inline const octo_affine *octo_stored_world(const octo_object_data *data)
{
    return octo_world_is_local(data) ? &data->local : &data->inherited_world;
}

static inline octo_object octo_make_handle(octo_slot slot, uint32_t generation)
{
    return (uint64_t)generation << 32 | slot;
}

static inline octo_slot octo_slot_of(octo_object object)
{
    return (octo_slot)object;
}

/* Whether queries may find the object, hidden or not. The data must not be stale. */
static inline bool octo_is_findable(const octo_object_data *data)
{
    return data->is_alive && data->mesh && (data->is_pickable || data->is_held) && data->layers != 0;
}

#endif
