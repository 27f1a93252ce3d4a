/* A mesh's parts: runs of its primitives. */
#ifndef OCTO_SHAPE_PARTS_H
#define OCTO_SHAPE_PARTS_H

#include "shape/shape.h"

/*
 * The primitives are cut into buckets of equal size, at most one for every two parts. A bucket notes the part that it
 * starts in, so a look-up searches only a few parts.
 */
struct octo_part_table {
    octo_refcount references;
    uint32_t count;
    uint32_t bucket_shift;
    uint32_t word_count; /* the size of the whole, in units of four bytes */
    uint32_t starts[];   /* one for each part, then the number of primitives, then the buckets */
};

octo_status octo_check_parts(const uint32_t *starts, size_t count, size_t primitive_count);

/* The starts have been checked against the mesh's `primitive_count`. With a count of 0, it does nothing. */
octo_status octo_add_parts(octo_mesh *mesh, const uint32_t *starts, size_t count);

/* `mesh` must have the allocator of `original`, or hold a reference to it. */
void octo_share_parts(octo_mesh *mesh, const octo_mesh *original);

void octo_release_parts(octo_mesh *mesh);

/* `mesh` may be NULL. */
static inline uint32_t octo_part_count(const octo_mesh *mesh)
{
    return mesh && mesh->parts ? mesh->parts->count : 0;
}

uint32_t octo_find_part(const octo_part_table *parts, uint32_t primitive);

/* OCTO_NO_INDEX if the mesh has no parts, or no such primitive. */
static inline uint32_t octo_part_of(const octo_mesh *mesh, uint32_t primitive)
{
    return mesh->parts && primitive < mesh->primitive_count ? octo_find_part(mesh->parts, primitive) : OCTO_NO_INDEX;
}

#endif
