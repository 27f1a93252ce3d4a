/*
 * Posing a skin's boxes, in floats over the vector lanes, and its vertices, in doubles.
 *
 * Let r bound a morphed coordinate and every partial sum of one, and let s be the most that a row of a matrix gives for
 * such coordinates, with no terms cancelling. With n morphs in use, a side of a box is rounded 2n times in proportion
 * to r, and then at most 8 times in proportion to s. A vertex is rounded once. Each rounding is within 2^-24, so a
 * margin of (n + 8) * 2^-22 * s is twice what is needed. Matrix entries and r are within OCTO_MAX_COORDINATE, so
 * nothing overflows.
 */
#include "base/lanes.h"
#include "base/result.h"
#include "geometry/affine.h"
#include "shape/posed_mesh.h"

typedef struct lane_boxes {
    octo_lanes low[3], high[3];
} lane_boxes;

OCTO_ALWAYS_INLINE lane_boxes splat_boxes(const octo_box *box)
{
    lane_boxes boxes;
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        boxes.low[axis] = lanes_splat(box->min[axis]);
        boxes.high[axis] = lanes_splat(box->max[axis]);
    }
    return boxes;
}

/* Adds a multiple of the interval from `low` to `high` to one axis of `sum`. */
OCTO_ALWAYS_INLINE void add_multiple(lane_boxes *sum, int axis, octo_lanes factor, octo_lanes low, octo_lanes high)
{
    const octo_lanes ends[2] = {lanes_mul(factor, low), lanes_mul(factor, high)};
    sum->low[axis] = lanes_add(sum->low[axis], lanes_min(ends[0], ends[1]));
    sum->high[axis] = lanes_add(sum->high[axis], lanes_max(ends[0], ends[1]));
}

/* Widens `around` by the image of each box that is not empty, after the morphs have added `offsets` to it. */
OCTO_ALWAYS_INLINE void add_images(lane_boxes *around, const octo_lane_boxes *boxes, const lane_boxes *offsets,
                                   octo_lanes columns[4][3])
{
    /* An empty box is made finite for the arithmetic. Then `if_empty`, infinite for it and else 0, removes it. */
    const octo_lanes limit = lanes_splat(OCTO_MAX_COORDINATE);
    const octo_lanes first = lanes_load(boxes->bounds[0][0]);
    const octo_lanes if_empty = lanes_sub(first, lanes_min(first, limit));
    lane_boxes image;
    OCTO_UNROLLED
    for (int row = 0; row < 3; row++) {
        image.low[row] = lanes_add(columns[3][row], if_empty);
        image.high[row] = lanes_sub(columns[3][row], if_empty);
    }
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        const octo_lanes low = lanes_add(lanes_min(lanes_load(boxes->bounds[axis][0]), limit), offsets->low[axis]);
        const octo_lanes high = lanes_add(
            lanes_max(lanes_load(boxes->bounds[axis][1]), lanes_splat(-OCTO_MAX_COORDINATE)), offsets->high[axis]);
        OCTO_UNROLLED
        for (int row = 0; row < 3; row++) {
            add_multiple(&image, row, columns[axis][row], low, high);
        }
    }
    OCTO_UNROLLED
    for (int row = 0; row < 3; row++) {
        around->low[row] = lanes_min(around->low[row], image.low[row]);
        around->high[row] = lanes_max(around->high[row], image.high[row]);
    }
}

static const octo_node *get_node(const void *mesh, uint32_t number, octo_node *scratch)
{
    const octo_posed_mesh *self = mesh;
    const octo_skin *skin = self->rest->skin;
    const octo_skin_node *node = &skin->nodes[number];
    const octo_lane_boxes *boxes = &skin->boxes.items[node->first];
    const uint16_t *owners = &skin->owners.items[node->first];
    lane_boxes offsets = splat_boxes(&(octo_box){{0}, {0}});
    for (uint32_t i = node->joint_count; i < node->joint_count + node->morph_count; i++) {
        const float weight = self->morph_weights[owners[i]];
        for (int axis = 0; axis < 3 && weight != 0; axis++) {
            add_multiple(&offsets, axis, lanes_splat(weight), lanes_load(boxes[i].bounds[axis][0]),
                         lanes_load(boxes[i].bounds[axis][1]));
        }
    }
    const octo_box empty = octo_empty_box();
    lane_boxes around = splat_boxes(&empty);
    for (uint32_t i = 0; i < node->joint_count; i++) {
        const float *matrix = &self->matrices[16 * (size_t)owners[i]];
        octo_lanes columns[4][3];
        OCTO_UNROLLED
        for (int column = 0; column < 4; column++) {
            OCTO_UNROLLED
            for (int row = 0; row < 3; row++) {
                columns[column][row] = lanes_splat(matrix[4 * column + row]);
            }
        }
        add_images(&around, &boxes[i], &offsets, columns);
    }
    /* The traversals rely on every box being within the mesh's. */
    const lane_boxes bounds = splat_boxes(&self->bvh_mesh.base.bounds);
    const octo_lanes margin = lanes_splat(self->margin);
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        lanes_store(scratch->bounds[axis][0], lanes_max(lanes_sub(around.low[axis], margin), bounds.low[axis]));
        lanes_store(scratch->bounds[axis][1], lanes_min(lanes_add(around.high[axis], margin), bounds.high[axis]));
    }
    memcpy(scratch->children, node->children, sizeof node->children);
    scratch->count = node->count;
    return scratch;
}

/* Gives the greatest magnitude of each of the 16 entries. It compares bits, since a NaN would raise an exception. */
static octo_status check_matrices(const octo_pose *pose, float greatest[16])
{
    int32_t most[16] = {0};
    int32_t least_corner = INT32_MAX;
    for (size_t joint = 0; joint < pose->joint_count; joint++) {
        const float *matrix = &pose->joint_matrices[16 * joint];
        for (int i = 0; i < 16; i++) {
            const int32_t magnitude = (int32_t)(octo_float_bits(&matrix[i]) & INT32_MAX);
            most[i] = magnitude > most[i] ? magnitude : most[i];
        }
        int32_t corner = 0;
        memcpy(&corner, &matrix[15], sizeof corner);
        least_corner = corner < least_corner ? corner : least_corner;
    }
    memcpy(greatest, most, sizeof most);
    OCTO_TRY(octo_check_floats(greatest, 16));
    float least = 0;
    memcpy(&least, &least_corner, sizeof least);
    const float noise = octo_maxf(octo_maxf(greatest[3], greatest[7]), greatest[11]);
    if (octo_maxf(noise, octo_maxf(greatest[15] - 1, 1 - least)) > OCTO_LAST_ROW_NOISE) {
        return OCTO_ERROR_NOT_AFFINE;
    }
    bool is_in_range = true;
    for (int i = 0; i < 16; i++) {
        is_in_range &= greatest[i] <= OCTO_MAX_COORDINATE;
    }
    return is_in_range ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE;
}

/* Gives the range of what the morphs add to a vertex, adds its size to `reach`, and counts the morphs in use. */
static octo_status measure_morphs(const octo_skin *skin, const octo_pose *pose, octo_box *offsets, double *reach,
                                  unsigned *count)
{
    OCTO_TRY(pose->morph_count > 0 ? octo_check_floats(pose->morph_weights, pose->morph_count) : OCTO_OK);
    const octo_skin_node *root = skin->nodes;
    for (size_t i = 0; i < root->morph_count; i++) {
        const float weight = pose->morph_weights[skin->owners.items[root->first + root->joint_count + i]];
        if (weight == 0) {
            continue;
        }
        const octo_box *range = &skin->root_offsets[i];
        *reach += fabsf(weight) * octo_max_abs(octo_box_max_abs(range));
        if (*reach > OCTO_MAX_COORDINATE) {
            return OCTO_ERROR_OUT_OF_RANGE;
        }
        for (int axis = 0; axis < 3; axis++) {
            offsets->min[axis] += octo_minf(weight * range->min[axis], weight * range->max[axis]);
            offsets->max[axis] += octo_maxf(weight * range->min[axis], weight * range->max[axis]);
        }
        ++*count;
    }
    return OCTO_OK;
}

static octo_status measure_pose(const octo_vertex_mesh *rest, const octo_pose *pose, octo_box *bounds, float *margin)
{
    const octo_skin *skin = rest->skin;
    float greatest[16];
    OCTO_TRY(check_matrices(pose, greatest));
    octo_box morphed = {{0}, {0}};
    /* The tiny terms here and in the margin cover underflow. */
    double reach = octo_max_abs(octo_box_max_abs(&rest->bvh_mesh.base.bounds)) + 0x1p-100;
    unsigned morph_count = 0;
    OCTO_TRY(measure_morphs(skin, pose, &morphed, &reach, &morph_count));
    double size = 0;
    for (int row = 0; row < 3; row++) {
        size = octo_max(size, reach * (greatest[row] + greatest[4 + row] + greatest[8 + row]) + greatest[12 + row]);
    }
    *margin = (float)((morph_count + 8) * 0x1p-22 * size + 0x1p-120);

    const lane_boxes offsets = splat_boxes(&morphed);
    *bounds = octo_empty_box();
    lane_boxes around = splat_boxes(bounds);
    for (size_t i = 0; i < octo_root_joint_groups(skin); i++) {
        const octo_root_joints *group = &skin->root_joints[i];
        octo_lanes columns[4][3];
        OCTO_UNROLLED
        for (size_t column = 0; column < 4; column++) {
            const void *starts[OCTO_NODE_WIDTH];
            OCTO_UNROLLED
            for (int lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
                starts[lane] = &pose->joint_matrices[16 * (size_t)group->numbers[lane] + 4 * column];
            }
            lanes_gather_points(starts, columns[column]);
        }
        add_images(&around, &group->boxes, &offsets, columns);
    }
    for (int axis = 0; axis < 3; axis++) {
        bounds->min[axis] = lanes_least(around.low[axis]);
        bounds->max[axis] = lanes_greatest(around.high[axis]);
    }
    octo_box_pad(bounds, *margin);
    return octo_box_is_in_range(bounds) ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE;
}

/* Every triangle gets the same bits for a vertex, which keeps a posed mesh watertight. */
static void get_vertex(const octo_posed_mesh *mesh, size_t vertex, float position[3])
{
    const octo_vertex_mesh *rest = mesh->rest;
    const octo_skin *skin = rest->skin;
    memcpy(position, octo_element(rest->positions, vertex), 3 * sizeof *position);
    octo_dvec3 point = octo_to_double(position);
    for (size_t morph = 0; morph < skin->morph_count; morph++) {
        if (mesh->morph_weights[morph] != 0) {
            const float *offset = &skin->morph_offsets[3 * (morph * rest->vertex_count + vertex)];
            point = octo_add_scaled(point, octo_to_double(offset), mesh->morph_weights[morph]);
        }
    }
    double sum[4] = {0};
    double total = 0;
    for (size_t i = vertex * skin->influence_count; i < (vertex + 1) * skin->influence_count; i++) {
        const double weight = skin->weights[i];
        if (weight > 0) {
            const float *matrix = &mesh->matrices[16 * (size_t)skin->joints[i]];
            /* The fourth row is not needed, but lets the compiler use whole vectors. */
            for (int row = 0; row < 4; row++) {
                sum[row] += weight * (matrix[row] * point.x + matrix[4 + row] * point.y + matrix[8 + row] * point.z +
                                      matrix[12 + row]);
            }
            total += weight;
        }
    }
    octo_to_float(total > 0 ? (octo_dvec3){sum[0] / total, sum[1] / total, sum[2] / total} : point, position);
}

static const octo_block *get_block(const octo_bvh_mesh *mesh, size_t number, octo_block *scratch)
{
    const octo_posed_mesh *self = (const octo_posed_mesh *)mesh;
    const octo_bvh_mesh *rest = &self->rest->bvh_mesh;
    memmove(scratch->primitives, rest->get_block(rest, number, scratch)->primitives, sizeof scratch->primitives);
    /* Neighbouring triangles share most of their vertices, so a small direct-mapped cache saves half of the work. */
    enum { CACHE_SIZE = 32 };
    uint32_t cached[CACHE_SIZE];
    float positions[CACHE_SIZE][3] = {{0}};
    memset(cached, 0xff, sizeof cached);
    for (unsigned lane = 0; lane < OCTO_BLOCK_SIZE && octo_block_has_lane(scratch, 0); lane++) {
        const uint32_t primitive = scratch->primitives[octo_block_has_lane(scratch, lane) ? lane : 0];
        for (unsigned corner = 0; corner < 3; corner++) {
            const uint32_t vertex = octo_vertex_of(self->rest, primitive, corner);
            const uint32_t entry = vertex * 0x9e3779b9u >> 27;
            if (cached[entry] != vertex) {
                cached[entry] = vertex;
                get_vertex(self, vertex, positions[entry]);
            }
            octo_block_set_corner(scratch, lane, corner, positions[entry]);
        }
    }
    return scratch;
}

const octo_skin_kernels OCTO_WITH_ISA_SUFFIX(octo_skin_kernels) = {measure_pose, get_node, get_block, get_vertex};
