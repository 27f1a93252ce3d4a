/* Scenes are in floats, which are coarse far from the origin. This finds such a model, and moves it there. */
#include "reader/reader.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* At this many radii, floats are about a ten-thousandth of the radius apart. */
static const double far_radii = 1000;

typedef struct bounds {
    double min[3], max[3];
} bounds;

static const bounds no_bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void include(bounds *box, size_t axis, double value)
{
    box->min[axis] = fmin(box->min[axis], value);
    box->max[axis] = fmax(box->max[axis], value);
}

static bounds bounds_of(const asset_mesh *mesh)
{
    bounds box = no_bounds;
    for (size_t i = 0; i < mesh->positions.count; i++) {
        include(&box, i % 3, mesh->positions.items[i]);
    }
    return box;
}

/* Returns the largest coordinate of the box, as the matrix scales it. */
static double include_placed(bounds *whole, const bounds *box, const affine *matrix)
{
    double reach = 0;
    for (size_t row = 0; row < 3; row++) {
        double ends[2] = {matrix->at[12 + row], matrix->at[12 + row]};
        for (size_t axis = 0; axis < 3; axis++) {
            const double from = matrix->at[4 * axis + row] * box->min[axis];
            const double to = matrix->at[4 * axis + row] * box->max[axis];
            ends[0] += fmin(from, to);
            ends[1] += fmax(from, to);
            reach = fmax(reach, fmax(fabs(from), fabs(to)));
        }
        if (!(fabs(ends[0]) <= OCTO_MAX_COORDINATE && fabs(ends[1]) <= OCTO_MAX_COORDINATE)) {
            die("a transform is NaN, or takes a part beyond %g", OCTO_MAX_COORDINATE);
        }
        include(whole, row, ends[0]);
        include(whole, row, ends[1]);
    }
    return reach;
}

typedef struct placed_node {
    affine world;
    double reach; /* Of its own position and its ancestors'. */
} placed_node;

static placed_node *place_nodes(const asset *made)
{
    placed_node *nodes = allocate(made->nodes.count, sizeof *nodes);
    for (size_t i = 0; i < made->nodes.count; i++) {
        const asset_node *node = &made->nodes.items[i];
        nodes[i] = node->parent == ASSET_NONE ? (placed_node){affine_identity(), 0} : nodes[node->parent];
        nodes[i].world = affine_multiply(&nodes[i].world, &node->matrix);
        for (int axis = 0; axis < 3; axis++) {
            nodes[i].reach = fmax(nodes[i].reach, fabs(nodes[i].world.at[12 + axis]));
        }
    }
    return nodes;
}

extent origin_measure(const asset *made, bool has_float_nodes)
{
    if (made->parts.count == 0) {
        die("the file holds no geometry");
    }
    placed_node *nodes = place_nodes(made);
    bounds *boxes = allocate(made->meshes.count, sizeof *boxes);
    for (size_t i = 0; i < made->meshes.count; i++) {
        boxes[i] = bounds_of(&made->meshes.items[i]);
    }
    extent size = {0};
    bounds whole = no_bounds;
    for (size_t i = 0; i < made->parts.count; i++) {
        /* One of its joints says nearly enough where a skinned part is. */
        const asset_part *part = &made->parts.items[i];
        const asset_joint carrier =
            part->skin == ASSET_NONE
                ? (asset_joint){part->node, affine_identity()}
                : made->skins.items[part->skin].items[made->meshes.items[part->mesh].joints.items[0]];
        const affine world = affine_multiply(&nodes[carrier.node].world, &carrier.inverse_bind);
        size.float_reach = fmax(size.float_reach, include_placed(&whole, &boxes[part->mesh], &world));
        size.reach = fmax(size.reach, fmax(size.float_reach, nodes[carrier.node].reach));
    }
    size.float_reach = has_float_nodes ? size.reach : size.float_reach;
    for (int axis = 0; axis < 3; axis++) {
        size.centre[axis] = (whole.min[axis] + whole.max[axis]) / 2;
        size.radius = hypot(size.radius, (whole.max[axis] - whole.min[axis]) / 2);
    }
    /* Rounding may have collapsed a small model to a point. */
    size.radius = size.radius > 0 ? size.radius : 1;
    free(boxes);
    free(nodes);
    return size;
}

bool origin_is_far(const extent *size, double reach)
{
    return reach > far_radii * size->radius;
}

bool origin_is_on_a_map(const extent *size)
{
    const double northing = fabs(size->centre[1]);
    return northing > 100 * fmax(fabs(size->centre[2]), size->radius) && northing > 1e4 && fabs(size->centre[0]) > 1e4;
}

/* Brings a rigid mesh's vertices around its own origin, and returns the transform that puts them back. */
static affine centre_mesh(const asset_mesh *mesh)
{
    affine back = affine_identity();
    const bounds box = bounds_of(mesh);
    for (size_t axis = 0; mesh->joint_count == 0 && mesh->indices.count > 0 && axis < 3; axis++) {
        const float centre = (float)((box.min[axis] + box.max[axis]) / 2);
        back.at[12 + axis] = centre;
        for (size_t i = axis; i < mesh->positions.count; i += 3) {
            mesh->positions.items[i] -= centre;
        }
    }
    return back;
}

void origin_choose(asset *made, const extent *size)
{
    made->is_far = origin_is_far(size, size->reach);
    for (int axis = 0; made->is_far && axis < 3; axis++) {
        made->origin[axis] = size->centre[axis];
    }
    if (!origin_is_far(size, size->float_reach)) {
        return;
    }
    reader_warn("precision is lost: it has coordinates of %.7g, where 32-bit floats are %.2g apart", size->float_reach,
                ldexp(FLT_EPSILON, ilogb(size->float_reach)));
    affine *offsets = allocate(made->meshes.count, sizeof *offsets);
    for (size_t i = 0; i < made->meshes.count; i++) {
        offsets[i] = centre_mesh(&made->meshes.items[i]);
    }
    for (size_t i = 0; i < made->parts.count; i++) {
        asset_part *part = &made->parts.items[i];
        part->node = node_add(made, part->name.items, part->node);
        made->nodes.items[part->node].matrix = offsets[part->mesh];
    }
    free(offsets);
}
