#include "shape/vertex_kernel.h"

#include "base/lanes.h"

static bool measure_positions(octo_strided positions, octo_range range, octo_box *box)
{
    const octo_lanes zero = lanes_splat(0);
    octo_lanes low[3] = {lanes_splat(INFINITY), lanes_splat(INFINITY), lanes_splat(INFINITY)};
    octo_lanes high[3] = {lanes_splat(-INFINITY), lanes_splat(-INFINITY), lanes_splat(-INFINITY)};
    octo_lanes zeros = zero; /* Zero times a finite number is zero, and times any other is NaN. */
    for (uint32_t done = 0; done < range.count; done += OCTO_BLOCK_SIZE) {
        const void *points[OCTO_BLOCK_SIZE];
        const unsigned char *first = octo_element(positions, range.start + done);
        OCTO_UNROLLED
        for (uint32_t lane = 0; lane < OCTO_BLOCK_SIZE; lane++) {
            points[lane] = lane < range.count - done ? first + lane * positions.stride : first;
        }
        octo_lanes axes[3];
        lanes_gather_points(points, axes);
        OCTO_UNROLLED
        for (int axis = 0; axis < 3; axis++) {
            zeros = lanes_add(zeros, lanes_mul(axes[axis], zero));
            low[axis] = lanes_min(axes[axis], low[axis]);
            high[axis] = lanes_max(axes[axis], high[axis]);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = lanes_least(low[axis]);
        box->max[axis] = lanes_greatest(high[axis]);
    }
    return lanes_sum(zeros) == 0;
}

/* Compilers turn the inner loop into vector instructions. */
OCTO_ALWAYS_INLINE uint32_t greatest_of_width(octo_strided indices, octo_range range)
{
    enum { GROUP = 256 };
    const unsigned char *next = octo_element(indices, range.start);
    uint32_t greatest = 0;
    for (uint32_t left = range.count; left > 0;) {
        if (left >= GROUP) {
            for (uint32_t i = 0; i < GROUP; i++) {
                const uint32_t index = octo_vertex_at((octo_strided){next, indices.stride}, i);
                greatest = index > greatest ? index : greatest;
            }
            next += GROUP * indices.stride;
            left -= GROUP;
        } else {
            const uint32_t index = octo_vertex_at((octo_strided){next, indices.stride}, --left);
            greatest = index > greatest ? index : greatest;
        }
    }
    return greatest;
}

static uint32_t greatest_index(octo_strided indices, octo_range range)
{
    return indices.stride == sizeof(uint32_t)
               ? greatest_of_width((octo_strided){indices.first, sizeof(uint32_t)}, range)
               : greatest_of_width((octo_strided){indices.first, sizeof(uint16_t)}, range);
}

OCTO_ALWAYS_INLINE void gather_with(const octo_vertex_mesh *mesh, octo_strided indices,
                                    const uint32_t primitives[OCTO_BLOCK_SIZE], unsigned corner, octo_lanes axes[3])
{
    const void *points[OCTO_BLOCK_SIZE];
    OCTO_UNROLLED
    for (unsigned lane = 0; lane < OCTO_BLOCK_SIZE; lane++) {
        const uint32_t place = octo_corner_place(primitives[lane], corner, mesh->bvh_mesh.base.corner_count);
        points[lane] = octo_element(mesh->positions, octo_vertex_at(indices, place));
    }
    lanes_gather_points(points, axes);
}

/* Each branch is compiled for one width of index. */
OCTO_ALWAYS_INLINE void gather_corner(const octo_vertex_mesh *mesh, const uint32_t primitives[OCTO_BLOCK_SIZE],
                                      unsigned corner, octo_lanes axes[3])
{
    const octo_strided indices = mesh->topology->indices;
    if (indices.stride == sizeof(uint32_t)) {
        gather_with(mesh, (octo_strided){indices.first, sizeof(uint32_t)}, primitives, corner, axes);
    } else if (indices.stride == sizeof(uint16_t)) {
        gather_with(mesh, (octo_strided){indices.first, sizeof(uint16_t)}, primitives, corner, axes);
    } else {
        gather_with(mesh, (octo_strided){NULL, 0}, primitives, corner, axes);
    }
}

static void gather_corners(const octo_vertex_mesh *mesh, const uint32_t primitives[OCTO_BLOCK_SIZE], octo_block *block)
{
    for (unsigned corner = 0; corner < 3; corner++) {
        octo_lanes axes[3];
        gather_corner(mesh, primitives, corner, axes);
        OCTO_UNROLLED
        for (int axis = 0; axis < 3; axis++) {
            lanes_store(block->corners[corner][axis], axes[axis]);
        }
    }
}

static const octo_block *gather_block(const octo_bvh_mesh *mesh, size_t number, octo_block *scratch)
{
    uint32_t primitives[OCTO_BLOCK_SIZE];
    const unsigned count = octo_block_primitives(&mesh->quantised, (uint32_t)number, primitives);
    gather_corners((const octo_vertex_mesh *)mesh, primitives, scratch);
    for (unsigned lane = 0; lane < OCTO_BLOCK_SIZE; lane++) {
        scratch->primitives[lane] = lane < count ? primitives[lane] : OCTO_NO_INDEX;
    }
    return scratch;
}

static void gather_boxes(const void *context, const uint32_t primitives[OCTO_BLOCK_SIZE], octo_lane_boxes *boxes)
{
    const octo_vertex_mesh *mesh = context;
    octo_lanes low[3] = {lanes_splat(INFINITY), lanes_splat(INFINITY), lanes_splat(INFINITY)};
    octo_lanes high[3] = {lanes_splat(-INFINITY), lanes_splat(-INFINITY), lanes_splat(-INFINITY)};
    for (unsigned corner = 0; corner < mesh->bvh_mesh.base.corner_count; corner++) {
        octo_lanes axes[3];
        gather_corner(mesh, primitives, corner, axes);
        OCTO_UNROLLED
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = lanes_min(axes[axis], low[axis]);
            high[axis] = lanes_max(axes[axis], high[axis]);
        }
    }
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        lanes_store(boxes->bounds[axis][0], low[axis]);
        lanes_store(boxes->bounds[axis][1], high[axis]);
    }
}

const octo_vertex_kernels OCTO_WITH_ISA_SUFFIX(octo_vertex_kernels) = {measure_positions, greatest_index,
                                                                       gather_corners, gather_block, gather_boxes};
