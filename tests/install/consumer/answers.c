/*
 * Prints a hash of the answers to queries in a seeded scene, which must be the same in every build on every platform.
 * The inputs are small whole numbers over powers of two, so no compiler flag or C library can change them.
 */
#include <inttypes.h>
#include <octopick/octopick.h>
#include <stdio.h>
#include <stdlib.h>

enum { VERTICES = 300, COORDINATES = 3 * VERTICES, SIDE = 17, MESHES = 7, OBJECTS = 210, QUERIES = 2000, MOST = 8 };

typedef struct run {
    uint32_t seed;
    uint64_t hash;
    size_t found[5]; /* by rays, on screen, by snaps, in regions and as closest points */
    float positions[COORDINATES];
    octo_mesh *meshes[MESHES];
    octo_scene *scene;
} run;

static void require(octo_status status)
{
    if (status != OCTO_OK) {
        (void)fprintf(stderr, "%s\n", octo_status_message(status));
        _Exit(EXIT_FAILURE);
    }
}

/* Each value is within `scale` of `middle`. */
static void draw(run *state, float *values, size_t count, float middle, float scale)
{
    for (size_t i = 0; i < count; i++) {
        state->seed = state->seed * 1664525u + 1013904223u;
        values[i] = middle + scale * 0x1p-13f * (float)((int32_t)(state->seed >> 18) - 8192);
    }
}

static void add_bytes(run *state, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        state->hash = (state->hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3u;
    }
}

#define ADD(state, field) add_bytes(state, &(field), sizeof(field))

static bool add_hit(run *state, const octo_hit *hit)
{
    ADD(state, hit->object);
    ADD(state, hit->triangle);
    ADD(state, hit->distance);
    ADD(state, hit->point);
    ADD(state, hit->normal);
    ADD(state, hit->barycentric);
    return hit->outcome == OCTO_HIT;
}

/* One mesh in each storage, lines, a height field, a capsule, and last a mesh with a morph. */
static void create_meshes(run *state)
{
    draw(state, state->positions, COORDINATES, 0, 1);
    const octo_mesh_desc soup = {.positions = state->positions, .vertex_count = VERTICES};
    octo_mesh_desc descs[] = {soup, soup, soup, soup, soup};
    descs[1].storage = OCTO_STORAGE_COMPACT;
    descs[2].storage = OCTO_STORAGE_BORROWED;
    descs[3].shape = OCTO_SHAPE_LINES;
    for (size_t i = 0; i < 4; i++) {
        require(octo_mesh_create(&descs[i], &state->meshes[i]));
    }
    float values[COORDINATES];
    draw(state, values, COORDINATES, 0, 0.25f);
    const octo_height_field_desc field = {values, SIDE, SIDE, .spacing = {0.125f, 0.125f}};
    require(octo_mesh_create_height_field(&field, &state->meshes[4]));
    require(octo_mesh_create_collider(&(octo_collider_desc){.shape = OCTO_SHAPE_CAPSULE}, &state->meshes[5]));
    descs[4].skin = &(octo_skin_desc){.morph_offsets = values, .morph_count = 1};
    require(octo_mesh_create(&descs[4], &state->meshes[MESHES - 1]));
}

static void create_objects(run *state)
{
    octo_object object = OCTO_NONE;
    for (size_t i = 0; i < OBJECTS; i++) {
        octo_object_desc desc = {.mesh = state->meshes[i % MESHES], .is_pickable = true, .is_static = i % 2 == 0};
        desc.parent = i % 3 == 0 ? OCTO_NONE : object;
        draw(state, desc.position, 3, 0, 8);
        draw(state, desc.rotation, 4, 0, 1);
        draw(state, desc.scale, 3, 1, 0.5f);
        require(octo_object_create(state->scene, &desc, &object));
        if (i % MESHES == MESHES - 1) {
            const octo_pose pose = {.morph_weights = desc.scale, .morph_count = 1};
            require(octo_object_set_pose(state->scene, object, &pose));
        }
    }
}

static void cast_ray(run *state)
{
    octo_ray ray = {0};
    draw(state, ray.origin, 3, 0, 8);
    draw(state, ray.direction, 3, 0, 1);
    octo_hit hit;
    require(octo_pick(state->scene, &ray, NULL, &hit));
    state->found[0] += add_hit(state, &hit);
    require(octo_closest_point(state->scene, ray.origin, NULL, &hit));
    state->found[4] += add_hit(state, &hit);
}

static void query_screen(run *state, const octo_camera *camera)
{
    float at[2];
    draw(state, at, 2, 256, 128);
    octo_hit hit;
    require(octo_pick_screen(state->scene, camera, at[0], at[1], NULL, &hit));
    state->found[1] += add_hit(state, &hit);

    octo_snap_point point = {0};
    size_t count = 0;
    const octo_snap_query snap = {.camera = camera, .x = at[0], .y = at[1], .feature = OCTO_SNAP_EDGES};
    require(octo_snap(state->scene, &snap, &point, 1, &count));
    ADD(state, point.point);
    state->found[2] += count;

    octo_object objects[MOST] = {0};
    const octo_region region = {camera, OCTO_REGION_RECTANGLE, {at[0], at[1]}, .to = {at[0] + 4, at[1] + 4}};
    require(octo_select(state->scene, &region, objects, MOST, &count));
    ADD(state, objects);
    state->found[3] += count;
}

int main(void)
{
    run state = {.seed = 1, .hash = 0xcbf29ce484222325u};
    require(octo_scene_create(&(octo_scene_desc){.has_repeatable_handles = true}, &state.scene));
    create_meshes(&state);
    create_objects(&state);

    /* A field of view would go through the C library's tangent. */
    octo_camera camera = {.projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -1, 0},
                          .viewport = {0, 0, 512, 512}};
    require(octo_camera_look_at(&camera, (float[]){9, 7, 20}, (float[]){0, 0, 0}, (float[]){0, 1, 0}));
    for (int i = 0; i < QUERIES; i++) {
        cast_ray(&state);
        if (i % 16 == 0) {
            query_screen(&state, &camera);
        }
    }

    octo_scene_destroy(state.scene);
    for (size_t i = 0; i < MESHES; i++) {
        octo_mesh_release(state.meshes[i]);
    }
    printf("%016" PRIx64, state.hash);
    return state.found[0] && state.found[1] && state.found[2] && state.found[3] && state.found[4] ? 0 : 1;
}
