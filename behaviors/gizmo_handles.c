#include "gizmo_handles.h"

/* Lengths are in gizmo units, and widths in points. */
static const float inner_radius = 0.17f;
static const float line_width = 3;
static const float guide_width = 1.2f;

typedef struct builder {
    const octo_gizmo_layout *layout;
    const octo_handle_progress *progress;
    octo_handle_shapes *shapes;
    octo_handle handle;
    vec3s direction;
    bool has_move, has_turn, has_scale;
} builder;

const octo_handle_info *octo_handle_info_of(octo_handle handle)
{
    static const octo_handle_info table[OCTO_HANDLE_COUNT] = {
        [OCTO_HANDLE_MOVE_X] = {"move x", OCTO_KIND_ARROW, 0},
        [OCTO_HANDLE_MOVE_Y] = {"move y", OCTO_KIND_ARROW, 1},
        [OCTO_HANDLE_MOVE_Z] = {"move z", OCTO_KIND_ARROW, 2},
        [OCTO_HANDLE_MOVE_YZ] = {"move yz", OCTO_KIND_PLANE, 0},
        [OCTO_HANDLE_MOVE_ZX] = {"move zx", OCTO_KIND_PLANE, 1},
        [OCTO_HANDLE_MOVE_XY] = {"move xy", OCTO_KIND_PLANE, 2},
        [OCTO_HANDLE_MOVE_SCREEN] = {"move screen", OCTO_KIND_CENTRE, OCTO_SCREEN_AXIS},
        [OCTO_HANDLE_TURN_X] = {"turn x", OCTO_KIND_RING, 0},
        [OCTO_HANDLE_TURN_Y] = {"turn y", OCTO_KIND_RING, 1},
        [OCTO_HANDLE_TURN_Z] = {"turn z", OCTO_KIND_RING, 2},
        [OCTO_HANDLE_TURN_VIEW] = {"turn view", OCTO_KIND_RING, OCTO_SCREEN_AXIS},
        [OCTO_HANDLE_SCALE_X] = {"scale x", OCTO_KIND_SCALE, 0},
        [OCTO_HANDLE_SCALE_Y] = {"scale y", OCTO_KIND_SCALE, 1},
        [OCTO_HANDLE_SCALE_Z] = {"scale z", OCTO_KIND_SCALE, 2},
        [OCTO_HANDLE_SCALE_UNIFORM] = {"scale uniform", OCTO_KIND_SCALE, OCTO_SCREEN_AXIS},
    };
    return &table[handle];
}

vec3s octo_handle_direction(const octo_gizmo_layout *layout, octo_handle handle)
{
    if (handle == OCTO_HANDLE_SCALE_UNIFORM) {
        return octo_unit(glms_vec3_sub(layout->right, layout->down));
    }
    const size_t axis = octo_handle_info_of(handle)->axis;
    return axis == OCTO_SCREEN_AXIS ? layout->screen_normal : layout->frame.axes[axis];
}

float octo_ring_radius(octo_handle handle)
{
    return handle == OCTO_HANDLE_TURN_VIEW ? 1 : 0.85f;
}

float octo_handle_opacity(const octo_gizmo_layout *layout, octo_handle handle)
{
    const octo_handle_info *info = octo_handle_info_of(handle);
    if (info->kind == OCTO_KIND_RING || info->axis == OCTO_SCREEN_AXIS) {
        return 1;
    }
    const float cosine = fabsf(glms_vec3_dot(layout->frame.axes[info->axis], layout->to_eye));
    const float seen_size = info->kind == OCTO_KIND_PLANE ? cosine : sqrtf(fmaxf(1 - cosine * cosine, 0));
    return glm_clamp_zo((seen_size - 0.12f) / 0.16f);
}

/* Rings lie behind the rest, so that they hide no small handle, and the view's own handles lie in front. */
static float nearness(const octo_gizmo_layout *layout, octo_handle handle)
{
    const octo_handle_info *info = octo_handle_info_of(handle);
    if (info->kind == OCTO_KIND_RING || info->axis == OCTO_SCREEN_AXIS) {
        return info->kind == OCTO_KIND_RING ? -4 : 4;
    }
    const float along = glms_vec3_dot(layout->frame.axes[info->axis], layout->to_eye);
    return info->kind == OCTO_KIND_PLANE ? -2 : (info->kind == OCTO_KIND_SCALE ? 0.6f : 1) * along;
}

size_t octo_handles_sorted(const octo_gizmo_layout *layout, uint32_t handles, octo_handle order[OCTO_HANDLE_COUNT])
{
    size_t count = 0;
    for (unsigned handle = 0; handle < OCTO_HANDLE_COUNT; handle++) {
        if ((handles >> handle & 1u) != 0) {
            size_t place = count++;
            for (; place > 0 && nearness(layout, order[place - 1]) > nearness(layout, (octo_handle)handle); place--) {
                order[place] = order[place - 1];
            }
            order[place] = (octo_handle)handle;
        }
    }
    return count;
}

static octo_handle_shape *begin_shape(const builder *self, float width, float brightness, float opacity)
{
    octo_handle_shape *shape = &self->shapes->items[self->shapes->count++];
    shape->count = 0;
    shape->width = width;
    shape->brightness = brightness;
    shape->opacity = opacity;
    return shape;
}

static void add_point(octo_handle_shape *shape, vec3s point)
{
    shape->points[shape->count++] = point;
}

/* Adds the points `centre + start * cos(a) + normal x start * sin(a)`, for angles from `from` to `to`. */
static void add_arc(octo_handle_shape *shape, vec3s centre, vec3s normal, vec3s start, const float angles[2],
                    size_t count)
{
    const vec3s side = glms_vec3_cross(normal, start);
    for (size_t i = 0; i < count; i++) {
        const float angle = glm_lerp(angles[0], angles[1], (float)i / (float)(count - 1));
        add_point(shape, glms_vec3_muladds(side, sinf(angle), glms_vec3_muladds(start, cosf(angle), centre)));
    }
}

static void add_disc(octo_handle_shape *shape, vec3s centre, vec3s normal, vec3s start)
{
    enum { CORNERS = 20 };
    add_arc(shape, centre, normal, start, (const float[]){0, 2 * GLM_PIf * (CORNERS - 1) / CORNERS}, CORNERS);
}

static void add_square(octo_handle_shape *shape, vec3s centre, vec3s half_side, vec3s other_half_side)
{
    static const float signs[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (size_t i = 0; i < 4; i++) {
        add_point(shape,
                  glms_vec3_muladds(other_half_side, signs[i][1], glms_vec3_muladds(half_side, signs[i][0], centre)));
    }
}

static void add_shaft(const builder *self, float from, float to, float width, float opacity)
{
    /* A long line is cut up, since a piece that reaches behind the eye is left out. */
    const size_t pieces = to - from > 2 ? 16 : 1;
    octo_handle_shape *shape = begin_shape(self, width, 1, opacity);
    for (size_t i = 0; i <= pieces; i++) {
        add_point(shape, glms_vec3_scale(self->direction, glm_lerp(from, to, (float)i / (float)pieces)));
    }
}

/* The unit vector at right angles to the handle's direction that points most nearly at the eye. */
static vec3s near_side(const builder *self)
{
    const vec3s across = glms_vec3_cross(self->layout->to_eye, self->direction);
    return octo_unit(glms_vec3_cross(self->direction, glms_vec3_norm(across) > 1e-3f ? across : self->layout->right));
}

static void build_arrow(const builder *self)
{
    const float tip = self->has_turn ? 1.34f : 1;
    const float past_scale_handle = self->has_turn ? 1.03f : 0.7f;
    const float base = tip - 0.23f;
    if (self->progress) {
        add_shaft(self, -16, 16, guide_width, 0.6f);
    }
    add_shaft(self, self->has_scale ? past_scale_handle : inner_radius, base, line_width, 1);
    const bool shows_base = glms_vec3_dot(self->direction, self->layout->to_eye) < 0;
    const vec3s centre = glms_vec3_scale(self->direction, base);
    const vec3s away_from_tip = glms_vec3_scale(near_side(self), shows_base ? -0.075f : 0.075f);
    octo_handle_shape *cone = begin_shape(self, 0, 1, 1);
    add_point(cone, glms_vec3_scale(self->direction, tip));
    add_arc(cone, centre, self->direction, away_from_tip, (const float[]){-GLM_PI_2f, GLM_PI_2f}, 9);
    if (shows_base) {
        add_disc(begin_shape(self, 0, 0.72f, 1), centre, self->direction, away_from_tip);
    }
}

static void build_plane(const builder *self)
{
    const size_t axis = octo_handle_info_of(self->handle)->axis;
    const vec3s u = self->layout->frame.axes[(axis + 1) % 3];
    const vec3s v = self->layout->frame.axes[(axis + 2) % 3];
    octo_handle_shape *face = begin_shape(self, 0, 1, 0.8f);
    add_square(face, glms_vec3_scale(glms_vec3_add(u, v), self->has_turn || self->has_scale ? 0.33f : 0.4f),
               glms_vec3_scale(u, 0.095f), glms_vec3_scale(v, 0.095f));
}

static void build_centre(const builder *self)
{
    add_disc(begin_shape(self, 0, 1, 0.95f), glms_vec3_zero(), self->direction,
             glms_vec3_scale(octo_unit(self->layout->right), 0.07f));
}

static void build_ring(const builder *self)
{
    const float radius = octo_ring_radius(self->handle);
    const float width = self->handle == OCTO_HANDLE_TURN_VIEW ? 2 : line_width;
    const octo_handle_progress *turn = self->progress;
    if (turn) {
        /* The sector swept, over a disc once the turn has come full circle. */
        const vec3s start = glms_vec3_scale(turn->start, radius);
        const float part = fmodf(turn->angle, 2 * GLM_PIf);
        const float circle[] = {part, part + 2 * GLM_PIf};
        if (part != turn->angle) {
            add_arc(begin_shape(self, 0, 1, 0.15f), glms_vec3_zero(), turn->axis, start, circle, 65);
        }
        octo_handle_shape *sector = begin_shape(self, 0, 1, 0.3f);
        add_point(sector, glms_vec3_zero());
        add_arc(sector, glms_vec3_zero(), turn->axis, start, (const float[]){0, part}, 49);
        add_arc(begin_shape(self, width, 1, 1), glms_vec3_zero(), turn->axis, start, circle, 65);
        return;
    }
    /* The far half of an axis's ring is left out, which makes three rings read as a ball. */
    const vec3s front = near_side(self);
    const float tilt = glms_vec3_dot(front, self->layout->to_eye);
    const float reach = self->handle == OCTO_HANDLE_TURN_VIEW || tilt <= 0.2f ? GLM_PIf : acosf(-0.2f / tilt);
    add_arc(begin_shape(self, width, 1, 1), glms_vec3_zero(), self->direction, glms_vec3_scale(front, radius),
            (const float[]){-reach, reach}, 65);
}

static float shown_scale(const builder *self)
{
    return self->progress ? fminf(self->progress->scale, 64) : 1;
}

static void build_cube(const builder *self)
{
    const float half = 0.06f;
    const float distance = (self->has_move || self->has_turn ? 0.6f : 0.92f) * shown_scale(self);
    add_shaft(self, fminf(inner_radius, distance), distance, line_width, 1);
    const vec3s *axes = self->layout->frame.axes;
    for (size_t axis = 0; axis < 3; axis++) {
        const float facing = glms_vec3_dot(axes[axis], self->layout->to_eye);
        const vec3s centre =
            glms_vec3_muladds(axes[axis], copysignf(half, facing), glms_vec3_scale(self->direction, distance));
        add_square(begin_shape(self, 0, axis == 1 ? 1 : 0.7f + 0.09f * (float)axis, 1), centre,
                   glms_vec3_scale(axes[(axis + 1) % 3], half), glms_vec3_scale(axes[(axis + 2) % 3], half));
    }
}

/* A square that is upright on the screen, like the corner of a box that is resized. */
static void build_corner(const builder *self)
{
    const float distance = (self->has_turn ? 1.2f : 1) * shown_scale(self);
    if (self->progress || !(self->has_move || self->has_turn)) {
        add_shaft(self, fminf(inner_radius, distance), distance, guide_width, 0.6f);
    }
    add_square(begin_shape(self, 0, 1, 1), glms_vec3_scale(self->direction, distance),
               glms_vec3_scale(octo_unit(self->layout->right), 0.06f),
               glms_vec3_scale(octo_unit(self->layout->down), 0.06f));
}

void octo_handle_get_shapes(const octo_gizmo_layout *layout, uint32_t handles, octo_handle handle,
                            const octo_handle_progress *progress, octo_handle_shapes *shapes)
{
    const builder self = {layout,
                          progress,
                          shapes,
                          handle,
                          octo_handle_direction(layout, handle),
                          .has_move = (handles & OCTO_GIZMO_MOVE) != 0,
                          .has_turn = (handles & OCTO_GIZMO_TURN) != 0,
                          .has_scale = (handles & OCTO_GIZMO_SCALE) != 0};
    shapes->count = 0;
    switch (octo_handle_info_of(handle)->kind) {
    case OCTO_KIND_ARROW:
        build_arrow(&self);
        break;
    case OCTO_KIND_PLANE:
        build_plane(&self);
        break;
    case OCTO_KIND_CENTRE:
        build_centre(&self);
        break;
    case OCTO_KIND_RING:
        build_ring(&self);
        break;
    case OCTO_KIND_SCALE:
        (handle == OCTO_HANDLE_SCALE_UNIFORM ? build_corner : build_cube)(&self);
        break;
    }
}
