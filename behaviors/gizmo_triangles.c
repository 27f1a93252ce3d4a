#include "gizmo_triangles.h"

typedef struct tessellator {
    const octo_gizmo_layout *layout;
    const octo_handle_shape *shape;
    octo_triangle_list *list;
    float color[4];
    vec3s pixels[OCTO_MAX_SHAPE_POINTS]; /* with the relative depth in z */
    vec2s normals[OCTO_MAX_SHAPE_POINTS];
} tessellator;

/* One of a shape's points, moved along its normal by some pixels. */
typedef struct corner {
    size_t point;
    float outwards;
    bool is_clear;
} corner;

static octo_gizmo_vertex vertex_at(const tessellator *self, corner at)
{
    const octo_gizmo_layout *layout = self->layout;
    const vec3s pixel = self->pixels[at.point];
    const vec2s shift = glms_vec2_scale(self->normals[at.point], at.outwards);
    vec3s position = glms_vec3_muladds(layout->right, shift.x * pixel.z, self->shape->points[at.point]);
    position = glms_vec3_muladds(layout->down, shift.y * pixel.z, position);
    position = glms_vec3_muladds(position, layout->unit, layout->frame.pivot);
    return (octo_gizmo_vertex){{position.x, position.y, position.z},
                               {pixel.x + shift.x, pixel.y + shift.y},
                               {self->color[0], self->color[1], self->color[2], at.is_clear ? 0 : self->color[3]}};
}

static void add_triangle(const tessellator *self, corner a, corner b, corner c)
{
    octo_triangle_list *list = self->list;
    if (self->pixels[a.point].z == 0 || self->pixels[b.point].z == 0 || self->pixels[c.point].z == 0) {
        return;
    }
    if (list->count + 3 <= list->capacity) {
        list->vertices[list->count] = vertex_at(self, a);
        list->vertices[list->count + 1] = vertex_at(self, b);
        list->vertices[list->count + 2] = vertex_at(self, c);
    }
    list->count += 3;
}

/* The band between two distances from an edge, which begins at their point. */
static void add_band(const tessellator *self, corner inner, corner outer)
{
    const size_t next = inner.point + 1 < self->shape->count ? inner.point + 1 : 0;
    const corner next_inner = {next, inner.outwards, inner.is_clear};
    const corner next_outer = {next, outer.outwards, outer.is_clear};
    add_triangle(self, inner, outer, next_outer);
    add_triangle(self, inner, next_outer, next_inner);
}

static vec2s edge_normal(const tessellator *self, size_t from, size_t to)
{
    const vec3s edge = glms_vec3_sub(self->pixels[to], self->pixels[from]);
    const float length = hypotf(edge.x, edge.y);
    const bool is_seen = self->pixels[from].z != 0 && self->pixels[to].z != 0;
    return is_seen && length > 1e-4f ? (vec2s){{edge.y / length, -edge.x / length}} : (vec2s){{0, 0}};
}

/* Each normal is a mitre, cut short at a sharp corner. A polygon's point outwards. */
static void find_normals(tessellator *self)
{
    const size_t count = self->shape->count;
    const bool is_polygon = self->shape->width == 0;
    float area = 0;
    for (size_t i = 1; is_polygon && i + 1 < count; i++) {
        area += glms_vec3_cross(glms_vec3_sub(self->pixels[i], self->pixels[0]),
                                glms_vec3_sub(self->pixels[i + 1], self->pixels[0]))
                    .z;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t previous = (i + count - 1) % count;
        const size_t next = (i + 1) % count;
        const vec2s before = is_polygon || i > 0 ? edge_normal(self, previous, i) : edge_normal(self, i, next);
        const vec2s after = is_polygon || next > 0 ? edge_normal(self, i, next) : before;
        const vec2s mean = glms_vec2_scale(glms_vec2_add(before, after), area < 0 ? -0.5f : 0.5f);
        self->normals[i] = glms_vec2_divs(mean, fmaxf(glms_vec2_norm2(mean), 0.25f));
    }
}

static void add_shape(tessellator *self)
{
    const octo_handle_shape *shape = self->shape;
    for (size_t i = 0; i < shape->count; i++) {
        self->pixels[i] = octo_gizmo_project(self->layout, shape->points[i]);
    }
    find_normals(self);
    const float solid = fmaxf(shape->width * self->layout->pixels_per_point - 1, 0) / 2;
    const bool is_line = shape->width > 0;
    for (size_t i = 0; i < shape->count - is_line; i++) {
        add_band(self, (corner){i, solid, false}, (corner){i, solid + 1, true});
        if (is_line) {
            add_band(self, (corner){i, -solid, false}, (corner){i, solid, false});
            add_band(self, (corner){i, -solid, false}, (corner){i, -solid - 1, true});
        } else if (i >= 2) {
            add_triangle(self, (corner){.point = 0}, (corner){.point = i - 1}, (corner){.point = i});
        }
    }
}

void octo_gizmo_add_triangles(const octo_gizmo_layout *layout, const octo_handle_shapes *shapes, const float color[4],
                              octo_triangle_list *list)
{
    for (size_t i = 0; i < shapes->count; i++) {
        const octo_handle_shape *shape = &shapes->items[i];
        const float light = shape->brightness;
        tessellator self = {layout, shape, list,
                            .color = {light * color[0], light * color[1], light * color[2], shape->opacity * color[3]}};
        add_shape(&self);
    }
}
