#include "cliff_stage.h"

#include <math.h>
#include <stdlib.h>

static workload cloud(size_t size)
{
    workload work = crowd(1);
    float *points = must_allocate(3 * size, sizeof *points);
    rng source = {4};
    for (size_t i = 0; i < size; i++) {
        random_vector(&source, -work.side / 2, work.side / 2, &points[3 * i]);
    }
    octo_mesh_release(work.meshes[0]);
    must(octo_mesh_create(&(octo_mesh_desc){.shape = OCTO_SHAPE_POINTS, .positions = points, .vertex_count = size},
                          &work.meshes[0]));
    free(points);
    work.placements[0] = (placement){.matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    return work;
}

/* A subassembly is a cell of a grid. */
static void assemble(stage *on, scene_kind kind)
{
    const size_t cells = (size_t)cbrt((double)on->work.count / 300);
    octo_object *groups = must_allocate(cells * cells * cells, sizeof *groups);
    must(octo_object_create(on->scene, NULL, &on->root));
    for (size_t i = 0; i < cells * cells * cells; i++) {
        must(octo_object_create(on->scene, &(octo_object_desc){.parent = on->root}, &groups[i]));
    }
    for (size_t i = 0; i < on->work.count; i++) {
        size_t cell = 0;
        for (int axis = 0; axis < 3; axis++) {
            const float share = on->work.placements[i].matrix[12 + axis] / on->work.side + 0.5f;
            cell = cell * cells + (size_t)(fminf(fmaxf(share, 0), 0.999f) * (float)cells);
        }
        must(octo_object_set_parent(on->scene, on->objects[i], groups[cell]));
        must(octo_object_set_billboard(on->scene, on->objects[i],
                                       kind == LABELS ? &(octo_billboard){.facing = OCTO_FACING_SCREEN} : NULL));
    }
    for (int step = 1; step <= 2; step++) {
        must(octo_scene_refresh(on->scene));
        const float position[3] = {0.01f * (float)step, 0, 0};
        must(octo_object_set_position(on->scene, on->root, position));
        for (size_t i = 0; kind == NESTED && i < cells * cells * cells; i++) {
            must(octo_scene_refresh(on->scene));
            must(octo_object_set_position(on->scene, groups[i], position));
        }
    }
    on->subassembly = groups[cells * cells * cells / 2];
    free(groups);
}

/* It takes over the reference to the mesh. */
static octo_object add_prop(stage *on, octo_object_desc desc)
{
    octo_object prop = OCTO_NONE;
    desc.is_pickable = true;
    must(octo_object_create(on->scene, &desc, &prop));
    octo_mesh_release(desc.mesh);
    return prop;
}

static void add_props(stage *on, size_t size)
{
    const float side = on->work.side;
    must(octo_object_create(on->scene, NULL, &on->anchor));
    octo_mesh *mesh = NULL;
    must(octo_mesh_create_quad(NULL, &mesh));
    on->wall =
        add_prop(on, (octo_object_desc){mesh, .position = {0, 0, side / 2 + 2}, .scale = {2 * side, 2 * side, 1}});

    const uint32_t columns = (uint32_t)sqrt((double)size);
    uint32_t *tiles = must_allocate(size, sizeof *tiles);
    for (size_t i = 0; i < size; i++) {
        tiles[i] = 1;
    }
    const float tile = side / (float)columns;
    must(octo_mesh_create_tile_map(&(octo_tile_map_desc){tiles, columns, columns, .tile_size = {tile, tile}}, &mesh));
    free(tiles);
    on->map = add_prop(on, (octo_object_desc){mesh, .position = {-side / 2, -side / 2, 0}, .is_hidden = true});

    const octo_skin_desc skin = {.morph_offsets = (const float[18]){1}, .morph_count = 1};
    must(octo_mesh_create(
        &(octo_mesh_desc){.positions = (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1},
                          .vertex_count = 6,
                          .skin = &skin,
                          .part_starts = (const uint32_t[]){0, 1},
                          .part_count = 2},
        &mesh));
    on->figure = add_prop(on, (octo_object_desc){mesh, .parent = on->subassembly});
}

void open_stage(stage *on, scene_kind kind, size_t size)
{
    *on = (stage){.work = kind & POINTS ? cloud(10 * size) : crowd(size),
                  .objects = must_allocate(size, sizeof(octo_object)),
                  .source = {6},
                  .results = must_allocate(LARGE_LIST, sizeof(octo_hit))};
    on->scene = load_scene(&on->work, false, on->objects);
    must(octo_object_set_drawn_size(on->scene, on->objects[0], kind == SCAN ? 3 : 0));
    if (kind & GROUPS) {
        assemble(on, kind);
    }
    add_props(on, size);
    must(octo_alpha_mask_create(&(octo_pixels){(const uint8_t[]){255}, 1, 1, .format = OCTO_PIXELS_ALPHA}, NULL,
                                &on->mask));
    must(octo_batch_queue_create(on->scene, &on->queue));
}

void close_stage(stage *on)
{
    octo_batch_queue_destroy(on->queue);
    octo_alpha_mask_release(on->mask);
    octo_scene_destroy(on->scene);
    free(on->objects);
    free(on->results);
    free_workload(&on->work);
}

void set_view(stage *on, view kind)
{
    const float distance = (kind == FAR ? 60.0f : 1.8f) * on->work.side;
    on->camera = on->work.camera;
    must(octo_camera_look_at(&on->camera, (const float[]){0.1f * distance, 0.1f * distance, distance},
                             (const float[]){0, 0, 0}, (const float[]){0, 1, 0}));
    on->reach = 0.5f * on->work.side / distance * on->camera.projection[5] * SCREEN_HEIGHT / 2;
    on->section = (octo_plane){{0.4f * on->work.side, 0, 0}, {-1, 0, 0}};
    on->options =
        (octo_pick_options){.section_planes = &on->section, .section_plane_count = kind == CUT, .stats = &on->stats};
    for (size_t i = 0; i < LASSO_POINTS; i++) {
        const float angle = 6.2831853f * (float)i / LASSO_POINTS;
        const float radius = on->reach * (0.5f + 0.05f * sinf(23 * angle));
        on->lasso[i][0] = SCREEN_WIDTH / 2.0f + radius * cosf(angle);
        on->lasso[i][1] = SCREEN_HEIGHT / 2.0f + radius * sinf(angle);
    }
    must(octo_object_set_visible(on->scene, on->wall, kind == HIDDEN));
    must(octo_scene_refresh(on->scene));
}
