/* Boxes and quads are made of flat faces. The round shapes revolve a profile about the y axis. */
#include <octopick/builders.h>

#include "base/memory.h"
#include "base/result.h"
#include "geometry/checks.h"

#include <string.h>

#define FULL_TURN 6.283185307179586

typedef struct vertex {
    float position[3];
    float uv[2];
} vertex;

typedef struct mesh_arrays {
    vertex *vertices;
    size_t vertex_count;
    uint32_t *indices;
    size_t index_count;
} mesh_arrays;

static octo_status make_mesh(const mesh_arrays *shape, const octo_allocator *allocator, octo_mesh **mesh)
{
    const octo_mesh_desc desc = {
        .positions = shape->vertices->position,
        .position_stride = sizeof(vertex),
        .uvs = shape->vertices->uv,
        .uv_stride = sizeof(vertex),
        .vertex_count = shape->vertex_count,
        .indices = shape->indices,
        .index_count = shape->index_count,
        .allocator = allocator,
    };
    return octo_mesh_create(&desc, mesh);
}

static void add_triangle(mesh_arrays *shape, uint32_t a, uint32_t b, uint32_t c)
{
    shape->indices[shape->index_count++] = a;
    shape->indices[shape->index_count++] = b;
    shape->indices[shape->index_count++] = c;
}

/* Checks a length, and gives it its default if it is 0. */
static octo_status resolve_length(float *length, float default_length)
{
    *length = *length == 0 ? default_length : *length;
    return octo_check_length(*length);
}

/* The axes along a box's face as seen from outside: rightwards, upwards and outwards. */
typedef struct face {
    float right[3], up[3], out[3];
} face;

static const face faces[6] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}, {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}},
    {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}}, {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},  {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
};

static octo_status make_faces(size_t face_count, const float size[3], const octo_allocator *allocator, octo_mesh **mesh)
{
    static const float corners[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    vertex vertices[6 * 4];
    uint32_t indices[6 * 6];
    mesh_arrays shape = {.vertices = vertices, .indices = indices};
    for (const face *side = faces; side < faces + face_count; side++) {
        const uint32_t first = (uint32_t)shape.vertex_count;
        for (int i = 0; i < 4; i++) {
            vertex *corner = &vertices[shape.vertex_count++];
            *corner = (vertex){.uv = {(1 + corners[i][0]) / 2, (1 - corners[i][1]) / 2}};
            for (int axis = 0; axis < 3; axis++) {
                const float sign = side->right[axis] * corners[i][0] + side->up[axis] * corners[i][1] + side->out[axis];
                corner->position[axis] = sign * size[axis] / 2;
            }
        }
        add_triangle(&shape, first, first + 1, first + 2);
        add_triangle(&shape, first, first + 2, first + 3);
    }
    return make_mesh(&shape, allocator, mesh);
}

octo_status octo_mesh_create_box(const octo_box_desc *desc, octo_mesh **mesh)
{
    octo_box_desc box = desc ? *desc : (octo_box_desc){0};
    const float default_side = octo_all_zero(box.size, 3) ? 1 : 0;
    for (int axis = 0; axis < 3; axis++) {
        OCTO_TRY(resolve_length(&box.size[axis], default_side));
    }
    return make_faces(6, box.size, box.allocator, mesh);
}

octo_status octo_mesh_create_quad(const octo_quad_desc *desc, octo_mesh **mesh)
{
    octo_quad_desc quad = desc ? *desc : (octo_quad_desc){0};
    OCTO_TRY(resolve_length(&quad.width, 1));
    OCTO_TRY(resolve_length(&quad.height, 1));
    return make_faces(1, (const float[]){quad.width, quad.height, 0}, quad.allocator, mesh);
}

/* A circle about the y axis. A profile lists them so that the outside is on the left, as from top to bottom. */
typedef struct circle {
    double radius, y, v;
    bool is_on_axis;
    bool starts_band; /* no triangles join it to the circle before, so the two make a crease */
} circle;

typedef struct profile {
    circle (*circle_at)(const struct profile *outline, uint32_t number);
    uint32_t steps; /* one less than the number of circles */
    float sizes[2];
} profile;

static void add_circle(mesh_arrays *shape, const circle *ring, uint32_t segments)
{
    for (uint32_t i = 0; i <= segments; i++) {
        /* The last vertex has the first one's position bit for bit, so the seam is watertight. */
        const double angle = FULL_TURN * (i % segments) / segments;
        shape->vertices[shape->vertex_count++] =
            (vertex){{(float)(ring->radius * sin(angle)), (float)ring->y, (float)(ring->radius * cos(angle))},
                     {(float)i / (float)segments, (float)ring->v}};
    }
}

static void revolve(mesh_arrays *shape, const profile *outline, uint32_t segments)
{
    circle previous = {0};
    for (uint32_t number = 0; number <= outline->steps; number++) {
        const circle ring = outline->circle_at(outline, number);
        add_circle(shape, &ring, segments);
        for (uint32_t i = 0; i < segments && number > 0 && !ring.starts_band; i++) {
            const uint32_t lower = number * (segments + 1) + i;
            const uint32_t upper = lower - (segments + 1);
            if (!ring.is_on_axis) {
                add_triangle(shape, upper, lower, lower + 1);
            }
            if (!previous.is_on_axis) {
                add_triangle(shape, upper, lower + 1, upper + 1);
            }
        }
        previous = ring;
    }
}

static octo_status make_revolved(const profile *outline, uint32_t segments, const octo_allocator *allocator,
                                 octo_mesh **mesh)
{
    segments = segments == 0 ? 32 : segments;
    if (segments < 3) {
        return OCTO_ERROR_BAD_COUNT;
    }
    if ((uint64_t)segments * outline->steps > OCTO_MAX_PRIMITIVES / 2) {
        return OCTO_ERROR_MESH_TOO_LARGE;
    }
    octo_heap heap;
    OCTO_TRY(octo_heap_init(&heap, allocator));
    const size_t vertex_room = ((size_t)segments + 1) * (outline->steps + 1);
    const size_t index_room = 6 * (size_t)segments * outline->steps;
    mesh_arrays shape = {.vertices = octo_allocate(&heap, vertex_room, sizeof(vertex))};
    shape.indices = octo_allocate(&heap, index_room, sizeof(uint32_t));
    octo_status status = OCTO_ERROR_OUT_OF_MEMORY;
    if (shape.vertices && shape.indices) {
        revolve(&shape, outline, segments);
        status = make_mesh(&shape, allocator, mesh);
    }
    octo_free(&heap, shape.vertices, vertex_room, sizeof(vertex));
    octo_free(&heap, shape.indices, index_room, sizeof(uint32_t));
    return status;
}

static circle sphere_circle(const profile *outline, uint32_t number)
{
    const double v = (double)number / outline->steps;
    const bool is_pole = number == 0 || number == outline->steps;
    const double radius = outline->sizes[0];
    return (circle){is_pole ? 0 : radius * sin(v * FULL_TURN / 2), radius * cos(v * FULL_TURN / 2), v, is_pole, false};
}

octo_status octo_mesh_create_sphere(const octo_sphere_desc *desc, octo_mesh **mesh)
{
    octo_sphere_desc sphere = desc ? *desc : (octo_sphere_desc){0};
    OCTO_TRY(resolve_length(&sphere.radius, 0.5f));
    const profile outline = {sphere_circle, sphere.rings == 0 ? 16 : sphere.rings, {sphere.radius}};
    return outline.steps < 2 ? OCTO_ERROR_BAD_COUNT : make_revolved(&outline, sphere.segments, sphere.allocator, mesh);
}

static circle cylinder_circle(const profile *outline, uint32_t number)
{
    static const circle unit[] = {{0, 0.5, 0, true, true},    {1, 0.5, 1, false, false}, {1, 0.5, 0, false, true},
                                  {1, -0.5, 1, false, false}, {1, -0.5, 0, false, true}, {0, -0.5, 1, true, false}};
    circle ring = unit[number];
    ring.radius *= outline->sizes[0];
    ring.y *= outline->sizes[1];
    return ring;
}

octo_status octo_mesh_create_cylinder(const octo_cylinder_desc *desc, octo_mesh **mesh)
{
    octo_cylinder_desc cylinder = desc ? *desc : (octo_cylinder_desc){0};
    OCTO_TRY(resolve_length(&cylinder.radius, 0.5f));
    OCTO_TRY(resolve_length(&cylinder.height, 1));
    const profile outline = {cylinder_circle, 5, {cylinder.radius, cylinder.height}};
    return make_revolved(&outline, cylinder.segments, cylinder.allocator, mesh);
}

static circle torus_circle(const profile *outline, uint32_t number)
{
    const double angle = FULL_TURN * (number % outline->steps) / outline->steps;
    return (circle){.radius = outline->sizes[0] + outline->sizes[1] * cos(angle),
                    .y = -outline->sizes[1] * sin(angle),
                    .v = (double)number / outline->steps};
}

octo_status octo_mesh_create_torus(const octo_torus_desc *desc, octo_mesh **mesh)
{
    octo_torus_desc torus = desc ? *desc : (octo_torus_desc){0};
    OCTO_TRY(resolve_length(&torus.radius, 0.5f));
    OCTO_TRY(resolve_length(&torus.tube_radius, torus.radius / 4));
    const profile outline = {
        torus_circle, torus.tube_segments == 0 ? 16 : torus.tube_segments, {torus.radius, torus.tube_radius}};
    return outline.steps < 3 ? OCTO_ERROR_BAD_COUNT : make_revolved(&outline, torus.segments, torus.allocator, mesh);
}
