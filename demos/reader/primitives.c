/* Meshes as Octopick takes them: lists of points, segments or triangles, with every number usable. */
#include "reader/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Which of `count` vertices is a corner of a primitive. */
static size_t corner_of(topology kind, size_t primitive, size_t corner, size_t corner_count, size_t count)
{
    switch (kind) {
    case TOPOLOGY_LINE_LOOP:
    case TOPOLOGY_LINE_STRIP:
        return primitive + corner < count ? primitive + corner : 0;
    case TOPOLOGY_TRIANGLE_STRIP:
        return primitive + (primitive % 2 == 1 && corner > 0 ? 3 - corner : corner);
    case TOPOLOGY_TRIANGLE_FAN:
        return corner == 2 ? 0 : primitive + corner + 1;
    default:
        return primitive * corner_count + corner;
    }
}

void mesh_add_primitives(asset_mesh *mesh, topology kind, const uint32_t *indices, size_t count)
{
    const uint32_t corners = 1u + (kind >= TOPOLOGY_LINES) + (kind >= TOPOLOGY_TRIANGLES);
    const bool is_list = kind == TOPOLOGY_POINTS || kind == TOPOLOGY_LINES || kind == TOPOLOGY_TRIANGLES;
    size_t primitives = count / corners;
    if (is_list && count % corners != 0) {
        reader_warn("mesh \"%s\" ends with an incomplete primitive, which is left out", mesh->name.items);
    } else if (!is_list && count >= corners) {
        primitives = kind == TOPOLOGY_LINE_LOOP ? count : count - corners + 1;
    }
    mesh->corner_count = corners;
    list_reserve(&mesh->indices, mesh->indices.count + primitives * corners);
    for (size_t i = 0; i < primitives; i++) {
        for (size_t corner = 0; corner < corners; corner++) {
            const size_t place = corner_of(kind, i, corner, corners, count);
            const size_t vertex = indices ? indices[place] : place;
            if (vertex >= mesh->positions.count / 3) {
                die("a face names vertex %zu, but its mesh has %zu", vertex, mesh->positions.count / 3);
            }
            mesh->indices.items[mesh->indices.count++] = (uint32_t)vertex;
        }
    }
}

/* Scanners write NaN where they saw nothing. */
static bool is_usable(const float *point)
{
    return fabsf(point[0]) + fabsf(point[1]) + fabsf(point[2]) <= OCTO_MAX_COORDINATE;
}

/* Masks have no effect on points and lines, so one that is clear at every corner is left out here. */
static void keep_usable_primitives(const asset *made, asset_mesh *mesh)
{
    const size_t corners = mesh->corner_count;
    const float cutoff = made->materials.items[mesh->material].texture.cutoff;
    size_t kept = 0;
    size_t lost = 0;
    for (size_t first = 0; first < mesh->indices.count; first += corners) {
        bool is_whole = true;
        bool is_seen = corners == 3;
        for (size_t i = 0; i < corners; i++) {
            const uint32_t vertex = mesh->indices.items[kept + i] = mesh->indices.items[first + i];
            is_whole &= is_usable(&mesh->positions.items[3 * (size_t)vertex]);
            is_seen = is_seen || alpha_at_vertex(made, mesh, vertex) >= cutoff;
        }
        kept += is_whole && is_seen ? corners : 0;
        lost += !is_whole;
    }
    if (lost > 0) {
        reader_warn("%zu of the %zu primitives of mesh \"%s\" are left out: a coordinate is NaN or huge", lost,
                    mesh->indices.count / corners, mesh->name.items);
    }
    if (lost > 0 && kept == 0) {
        reader_suspect("its coordinates are NaN, infinite or huge");
    }
    mesh->indices.count = kept;
}

/* Vertices that no primitive uses would still count for the bounds. */
static void gather_unused_vertices(asset_mesh *mesh)
{
    const size_t count = mesh->positions.count / 3;
    bool *is_used = allocate(count, sizeof *is_used);
    for (size_t i = 0; i < mesh->indices.count; i++) {
        is_used[mesh->indices.items[i]] = true;
    }
    for (size_t i = 0; mesh->indices.count > 0 && i < count; i++) {
        if (!is_used[i]) {
            memcpy(&mesh->positions.items[3 * i], &mesh->positions.items[3 * (size_t)mesh->indices.items[0]],
                   sizeof(float[3]));
        }
    }
    free(is_used);
}

static void zero_unusable(const float_list *values)
{
    for (size_t i = 0; i < values->count; i++) {
        values->items[i] = fabsf(values->items[i]) <= OCTO_MAX_COORDINATE ? values->items[i] : 0.0f;
    }
}

/* The shader does not divide by the sum, nor ignore the joint of a zero weight. */
static void normalise_weights(asset_mesh *mesh)
{
    size_t unbound = 0;
    for (size_t first = 0; first < mesh->weights.count; first += mesh->influence_count) {
        float *weights = &mesh->weights.items[first];
        uint16_t *joints = &mesh->joints.items[first];
        float sum = 0.0f;
        for (size_t i = 0; i < mesh->influence_count; i++) {
            weights[i] = fmaxf(weights[i], 0.0f);
            sum += weights[i];
        }
        if (sum == 0.0f) {
            sum = weights[0] = 1.0f;
            unbound++;
        }
        for (size_t i = 0; i < mesh->influence_count; i++) {
            weights[i] /= sum;
            joints[i] = weights[i] > 0.0f ? joints[i] : 0;
            mesh->joint_count = joints[i] < mesh->joint_count ? mesh->joint_count : joints[i] + 1u;
        }
    }
    if (unbound > 0) {
        reader_warn("%zu vertices of mesh \"%s\" have no weights, and follow their first joint", unbound,
                    mesh->name.items);
    }
}

size_t mesh_add(asset *made, asset_mesh *mesh)
{
    if (mesh->morph_count > OCTO_MAX_MORPHS || mesh->influence_count > OCTO_MAX_INFLUENCES) {
        die("mesh \"%s\" has more than %d morph targets, or than %d joints for a vertex", mesh->name.items,
            OCTO_MAX_MORPHS, OCTO_MAX_INFLUENCES);
    }
    mesh->mask = ASSET_NONE;
    zero_unusable(&mesh->uvs);
    zero_unusable(&mesh->colors);
    zero_unusable(&mesh->weights);
    zero_unusable(&mesh->morph_offsets);
    keep_usable_primitives(made, mesh);
    gather_unused_vertices(mesh);
    normalise_weights(mesh);
    list_add(&made->meshes, *mesh);
    return made->meshes.count - 1;
}
