/*
 * A space is a set of object indexes in one coordinate frame. Space 0 is the world. A large group that moves gets a
 * space of its own, like an instance in a two-level BVH, so that moving it changes one matrix and one box.
 *
 * The group's descendants are its members. Their stored world matrices, proxies and boxes describe them as if the group
 * still had its reference matrix. Once it has another, queries work out a member's matrix when they reach it.
 */
#ifndef OCTO_SCENE_SPACE_H
#define OCTO_SCENE_SPACE_H

#include "base/map.h"
#include "broadphase/octree.h"
#include "scene/object_data.h"

enum {
    OCTO_WORLD_SPACE = 0,
    OCTO_MIN_MEMBERS = 200, /* Fewer are quicker to update one by one than to pick through a second level. */
    /* A group gets a space before it moves only if it is this much larger, since outer groups' moves pay for each. */
    OCTO_HELD_MEMBERS_FACTOR = 10,
    OCTO_MAX_MEMBER_DEPTH = 32, /* This bounds the cost and the rounding error of working out a member's matrix. */
    OCTO_MAX_SPACE_CONDITION = 8
};

/* Bounds on what a transform does to lengths. */
typedef struct octo_stretch {
    float factor;     /* the most by which it multiplies one */
    float unevenness; /* that over the least, less 1 */
} octo_stretch;

/* Where a space's boxes are now. */
typedef struct octo_placement {
    octo_affine to_world; /* Its condition number is at most OCTO_MAX_SPACE_CONDITION. */
    octo_inverse from_world;
    octo_stretch stretch;
    float margin; /* in the world; it covers the rounding that the translation adds to the members' matrices */
} octo_placement;

typedef struct octo_space {
    octo_octree indexes[OCTO_INDEX_COUNT];
    unsigned indexes_in_use; /* a bit for each that has objects */
    octo_box bounds;
    uint32_t number;
    octo_slot group; /* OCTO_ROOT_SLOT for the world, and for a space that has been closed */
    octo_affine reference;
    octo_placement placement;
    bool has_moved; /* The group's world matrix is not the reference. */

    /* The groups' spaces nest as the groups did at the last refresh. The world lists none. */
    struct octo_space *outer, *first_inner, *next_sibling, *previous_sibling;

    /* What the next refresh has to commit. */
    bool is_touched;
    struct octo_space *next_touched;
    unsigned edited_indexes;
    bool static_has_edits; /* since the static octree was last built, other than to effect scales */
} octo_space;

typedef struct octo_spaces {
    octo_space world;
    octo_space **by_number; /* NULL where a number is free, and for the world */
    size_t count, capacity;
    octo_map by_group;             /* from a group's slot to its space's number */
    octo_octree index;             /* the groups' spaces, by their boxes in the world */
    unsigned group_indexes_in_use; /* a bit for each kind that any of them may have */
    octo_stretch largest_stretch;  /* that any of them has had */
    octo_octree_pool index_pool, object_pool;
    octo_space *first_touched;
    size_t min_members;
} octo_spaces;

/* An index's filter mask has the layers of visible objects in its low half, and of hidden ones in its high half. */
static inline octo_filter_mask octo_mask_of_layers(uint32_t layers, bool is_hidden)
{
    return (octo_filter_mask)layers << (is_hidden ? 32 : 0);
}

/* The struct must stay where it is afterwards. */
void octo_spaces_init(octo_spaces *spaces);
void octo_spaces_free(octo_spaces *spaces, octo_heap *heap);

/* A bit for each kind of index that any space may have. */
static inline unsigned octo_indexes_in_use(const octo_spaces *spaces)
{
    return spaces->world.indexes_in_use | spaces->group_indexes_in_use;
}

/* NULL for a free number. */
static inline octo_space *octo_space_at(octo_spaces *spaces, size_t number)
{
    return number == OCTO_WORLD_SPACE ? &spaces->world : spaces->by_number[number];
}

static inline const octo_space *octo_const_space_at(const octo_spaces *spaces, size_t number)
{
    return number == OCTO_WORLD_SPACE ? &spaces->world : spaces->by_number[number];
}

/* The group must have a space. */
static inline octo_space *octo_space_of_group(const octo_spaces *spaces, octo_slot group)
{
    return spaces->by_number[*octo_map_find(&spaces->by_group, group)];
}

/* Has the next refresh commit a space. */
static inline void octo_touch_space(octo_spaces *spaces, octo_space *space)
{
    if (!space->is_touched) {
        space->is_touched = true;
        space->next_touched = spaces->first_touched;
        spaces->first_touched = space;
    }
}

/* The caller sets the new space's reference, and marks the group and its descendants. */
octo_status octo_open_space(octo_spaces *spaces, octo_heap *heap, octo_slot group);

/* Lists a space under the one that its group is a member of. NULL stands for the world. */
void octo_nest_space(octo_space *space, octo_space *outer);

/* Visits `root` and the spaces within it in pre-order. NULL after the last. */
const octo_space *octo_next_space_within(const octo_space *root, const octo_space *space);

/* The space lasts until a refresh has taken its members out, and calls octo_free_space. */
void octo_close_space(octo_spaces *spaces, octo_slot group);
void octo_free_space(octo_spaces *spaces, octo_heap *heap, octo_space *space);

octo_stretch octo_stretch_of(const octo_affine *transform, const octo_inverse *inverse);

/* Finds where a space is when its group has this world matrix. False if that is too unlike the reference. */
bool octo_place_space(const octo_space *space, const octo_affine *world, octo_placement *placement);

/* The world box around a box of the space, cut to the range of coordinates. */
octo_box octo_placed_box(const octo_placement *placement, const octo_box *box);

#endif
