/* The parts of its mesh that an object hides. */
#ifndef OCTO_SCENE_HIDDEN_PARTS_H
#define OCTO_SCENE_HIDDEN_PARTS_H

#include "shape/parts.h"

/* It exists only while some part is hidden. */
typedef struct octo_hidden_parts {
    uint32_t part_count;
    uint32_t visible_primitives;
    uint32_t words[]; /* a bit for each part, set if it is hidden */
} octo_hidden_parts;

/* The size of the whole, in units of four bytes. */
static inline size_t octo_hidden_parts_size(uint32_t part_count)
{
    return sizeof(octo_hidden_parts) / sizeof(uint32_t) + ((size_t)part_count + 31) / 32;
}

static inline bool octo_hides_part(const octo_hidden_parts *hidden, uint32_t part)
{
    return (hidden->words[part / 32] >> part % 32 & 1u) != 0;
}

/* `hidden` may be NULL. */
static inline bool octo_hides_primitive(const octo_hidden_parts *hidden, const octo_mesh *mesh, uint32_t primitive)
{
    return hidden && octo_hides_part(hidden, octo_find_part(mesh->parts, primitive));
}

/* `hidden` may be NULL. */
static inline bool octo_hides_all_parts(const octo_hidden_parts *hidden)
{
    return hidden && hidden->visible_primitives == 0;
}

/* The first visible part from `part` on, or else the number of parts. */
static inline uint32_t octo_next_visible_part(const octo_hidden_parts *hidden, uint32_t part)
{
    while (part < hidden->part_count && octo_hides_part(hidden, part)) {
        part += hidden->words[part / 32] == UINT32_MAX ? 32 - part % 32 : 1;
    }
    return part;
}

struct octo_object_data;

/* Called before an object gets `mesh`, which may be NULL. Parts stay hidden only if it has as many. */
void octo_carry_hidden_parts(octo_heap *heap, struct octo_object_data *data, const octo_mesh *mesh);

#endif
