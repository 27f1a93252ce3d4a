#include "common/orbit.h"

static const float half_angle = 0.33f;
static const float radians_per_point = 0.006f;
static const float steepest = 1.55f;

static vec3s backward(const orbit *self)
{
    return vec3_upright(
        xyz(sinf(self->yaw) * cosf(self->pitch), sinf(self->pitch), cosf(self->yaw) * cosf(self->pitch)),
        self->is_z_up);
}

static vec3s rightward(const orbit *self)
{
    return vec3_upright(xyz(cosf(self->yaw), 0.0f, -sinf(self->yaw)), self->is_z_up);
}

static vec3s upward(const orbit *self)
{
    return glms_vec3_cross(backward(self), rightward(self));
}

static void set_distance(orbit *self, float distance)
{
    self->distance = glm_clamp(distance, 1e-3f * self->world_radius, 30.0f * self->world_radius);
}

void orbit_frame(orbit *self, const octo_box *box, const octo_rect *viewport)
{
    const float vertical_slope = 0.9f * tanf(half_angle);
    const float horizontal_slope = vertical_slope * viewport->width / fmaxf(viewport->height, 1.0f);
    self->target = box_centre(box);
    float distance = 0.0f;
    for (int i = 0; i < 8; i++) {
        const vec3s offset = glms_vec3_sub(box_corner(box, i), self->target);
        const float to_fit = fmaxf(fabsf(glms_vec3_dot(offset, rightward(self))) / horizontal_slope,
                                   fabsf(glms_vec3_dot(offset, upward(self))) / vertical_slope);
        distance = fmaxf(distance, to_fit + glms_vec3_dot(offset, backward(self)));
    }
    set_distance(self, distance > 0.0f ? distance : self->world_radius);
}

/* The motion is on the screen, in parts of its height. */
static void slide(orbit *self, float right, float down)
{
    const float height = 2.0f * self->distance * tanf(half_angle);
    self->target = vec3_along(self->target, rightward(self), -height * right);
    self->target = vec3_along(self->target, upward(self), height * down);
}

void orbit_pinch(orbit *self, const octo_pinch *pinch, float height)
{
    slide(self, pinch->pan[0] / height, pinch->pan[1] / height);
    set_distance(self, self->distance / pinch->scale);
    self->yaw += self->pitch >= 0.0f ? pinch->twist : -pinch->twist;
}

static void follow(orbit *self, const SDL_MouseMotionEvent *motion, float window_height)
{
    if (self->held & SDL_BUTTON_MMASK) {
        slide(self, (float)motion->xrel / window_height, (float)motion->yrel / window_height);
    } else if (self->held & (SDL_BUTTON_LMASK | SDL_BUTTON_RMASK)) {
        self->yaw -= radians_per_point * (float)motion->xrel;
        self->pitch += radians_per_point * (float)motion->yrel;
        self->pitch = glm_clamp(self->pitch, self->stays_above ? 0.1f : -steepest, steepest);
    }
}

void orbit_handle(orbit *self, const SDL_Event *event, bool is_taken, float window_height)
{
    if (event->type == SDL_MOUSEBUTTONDOWN && !is_taken) {
        self->held |= (uint32_t)SDL_BUTTON(event->button.button);
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        self->held &= ~(uint32_t)SDL_BUTTON(event->button.button);
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        self->held = 0;
    } else if (event->type == SDL_MOUSEMOTION && !is_taken) {
        follow(self, &event->motion, window_height);
    } else if (event->type == SDL_MOUSEWHEEL && !is_taken) {
        set_distance(self, self->distance * powf(0.88f, event->wheel.preciseY));
    }
}

void orbit_aim(const orbit *self, octo_camera *camera)
{
    if (camera->viewport.width <= 0.0f || camera->viewport.height <= 0.0f) {
        return;
    }
    /* Turn first and then move, so that a target far from the origin cannot round onto the eye. */
    must(octo_camera_look_at(camera, backward(self).raw, xyz(0, 0, 0).raw, upward(self).raw));
    const float away = self->is_orthographic ? self->distance + 4.0f * self->world_radius : self->distance;
    const vec3s eye = vec3_along(self->target, backward(self), away);
    camera->view[12] = -glms_vec3_dot(eye, rightward(self));
    camera->view[13] = -glms_vec3_dot(eye, upward(self));
    camera->view[14] = -glms_vec3_dot(eye, backward(self));

    const float far_distance = away + 4.0f * self->world_radius;
    if (self->is_orthographic) {
        const float top = self->distance * tanf(half_angle);
        const float right = top * camera->viewport.width / camera->viewport.height;
        must(octo_camera_orthographic(camera, &(octo_view_volume){-right, right, -top, top, 0.0f, far_distance}));
    } else {
        must(octo_camera_perspective(camera, 2.0f * half_angle, 0.03f * self->distance, far_distance));
    }
}
