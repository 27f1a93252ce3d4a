#include "clutter.h"

#include <string.h>

octo_mesh *new_sheet(uint32_t cells, float bumps, float hole_chance, rng *source)
{
    const size_t side = cells + 1;
    float(*positions)[3] = test_calloc(side * side, sizeof *positions);
    float(*uvs)[2] = test_calloc(side * side, sizeof *uvs);
    uint32_t *indices = test_calloc(6 * side * side, sizeof *indices);
    size_t count = 0;
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t at[2] = {i % (cells + 1), i / (cells + 1)};
        for (int axis = 0; axis < 2; axis++) {
            uvs[i][axis] = (float)at[axis] / (float)cells;
            positions[i][axis] = uvs[i][axis] - 0.5f;
        }
        positions[i][2] = bumps * random_between(source, -1, 1);
        const uint32_t halves[2][3] = {{i, i + 1, i + cells + 2}, {i, i + cells + 2, i + cells + 1}};
        for (int half = 0; half < 2 && at[0] < cells && at[1] < cells; half++) {
            memcpy(&indices[count], halves[half], sizeof halves[half]);
            count += i > 0 && random_chance(source, hole_chance) ? 0 : 3;
        }
    }
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(&(octo_mesh_desc){.positions = positions[0],
                                                 .uvs = uvs[0],
                                                 .vertex_count = side * side,
                                                 .indices = indices,
                                                 .index_count = count},
                               &mesh));
    test_free(positions);
    test_free(uvs);
    test_free(indices);
    return mesh;
}

void add_clouds(octo_scene *scene, octo_object parent, size_t object_count, size_t points_each, float front,
                rng *source)
{
    float(*points)[3] = test_calloc(points_each, sizeof *points);
    const float size = object_count > 1 ? 0.02f : 1;
    for (size_t i = 0; i < points_each; i++) {
        random_vector(source, -size, size, points[i]);
        points[i][2] = object_count > 1 ? points[i][2] : random_between(source, -3, front);
    }
    octo_object_desc desc = {new_mesh(OCTO_SHAPE_POINTS, points[0], points_each), .parent = parent,
                             .is_pickable = true};
    for (size_t i = 0; i < object_count; i++) {
        if (object_count > 1) {
            random_vector(source, -1, 1, desc.position);
            desc.position[2] = random_between(source, -3, front);
        }
        (void)new_object(scene, &desc);
    }
    octo_mesh_release(desc.mesh);
    test_free(points);
}

size_t snap(octo_scene *scene, const octo_snap_query *query, octo_snap_point *points, size_t capacity)
{
    size_t count = 0;
    assert_ok(octo_snap(scene, query, points, capacity, &count));
    return count;
}

octo_alpha_mask *new_holed_mask(uint32_t side, float hole_chance, octo_wrap wrap, rng *source)
{
    uint8_t *texels = test_calloc(side, side);
    for (size_t i = 0; i < (size_t)side * side; i++) {
        texels[i] = i == 0 || random_chance(source, hole_chance) ? 0 : 255;
    }
    octo_alpha_mask *mask = NULL;
    assert_ok(octo_alpha_mask_create(&(octo_pixels){texels, side, side, .format = OCTO_PIXELS_ALPHA},
                                     &(octo_alpha_mask_desc){.wrap_u = wrap, .wrap_v = wrap}, &mask));
    test_free(texels);
    return mask;
}

octo_mesh *new_holed_tile_map(uint32_t side, float hole_chance, rng *source)
{
    const size_t cells = (size_t)side * side;
    uint32_t *tiles = test_calloc(2 * cells, sizeof *tiles);
    for (size_t i = 0; i < cells; i++) {
        tiles[i + cells * random_below(source, 2)] = i == 0 || random_chance(source, hole_chance) ? OCTO_EMPTY_TILE : 1;
    }
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_tile_map(
        &(octo_tile_map_desc){tiles, side, side, 2, .tile_size = {1 / (float)side, 1 / (float)side}}, &mesh));
    test_free(tiles);
    return mesh;
}

octo_mesh *new_scanned_sheet(octo_shape shape, uint32_t side, float bumps, rng *source)
{
    const size_t columns = shape == OCTO_SHAPE_POINTS ? side : 2;
    float(*positions)[3] = test_calloc(columns * side, sizeof *positions);
    for (size_t row = 0, i = 0; row < side; row++) {
        for (size_t column = 0; column < columns; column++, i++) {
            positions[i][0] = (float)column / (float)(columns - 1) - 0.5f;
            positions[i][1] = (float)row / (float)(side - 1) - 0.5f;
            positions[i][2] = bumps * random_between(source, -1, 1);
        }
    }
    octo_mesh *mesh = new_mesh(shape, positions[0], columns * side);
    test_free(positions);
    return mesh;
}
