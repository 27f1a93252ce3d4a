#include "inspector/document.h"

#include "common/parts.h"

enum { SIDE_ROOM = 150, ANIMATION_SAMPLES = 16 };

/* A lone point has no size, yet the camera and the lights need one. */
static octo_box bounds_with_size(const document *self)
{
    octo_box bounds = {0};
    if (self->model.part_count > 0) {
        must(octo_object_get_world_bounds(self->scene, self->model.root, &bounds));
    }
    const vec3s centre = box_centre(&bounds);
    if (box_radius(&bounds) <= fmaxf(1e-6f * glms_vec3_norm(centre), 1e-15f)) {
        const float half = fmaxf(1e-3f * glms_vec3_norm(centre), 0.5f);
        memcpy(bounds.min, glms_vec3_subs(centre, half).raw, sizeof bounds.min);
        memcpy(bounds.max, glms_vec3_adds(centre, half).raw, sizeof bounds.max);
    }
    return bounds;
}

static void include_box(octo_box *all, octo_box box)
{
    glm_vec3_minv(all->min, box.min, all->min);
    glm_vec3_maxv(all->max, box.max, all->max);
}

/* A journey that would make the model a speck is not followed. */
static void include_first_animation(document *self)
{
    const float most_radius = 10.0f * box_radius(&self->bounds);
    const float duration = self->model.asset->animations.items[0].duration;
    for (int i = 0; i <= ANIMATION_SAMPLES; i++) {
        document_pose(self, 0, duration * (float)i / ANIMATION_SAMPLES);
        octo_box grown = self->bounds;
        include_box(&grown, bounds_with_size(self));
        self->bounds = box_radius(&grown) <= most_radius ? grown : self->bounds;
    }
    document_pose(self, ASSET_NONE, 0.0f);
}

bool document_open(document *self, const char *path, const model_options *options)
{
    *self = (document){.animation = ASSET_NONE};
    must(octo_scene_create(NULL, &self->scene));
    if (path && !model_load(self->scene, path, options, &self->model)) {
        octo_scene_destroy(self->scene);
        return false;
    }
    self->bounds = bounds_with_size(self);
    if (path && self->model.asset->animations.count > 0) {
        include_first_animation(self);
    }
    self->is_z_up = path && self->model.asset->is_z_up;
    self->looks = parts_dress(self->scene, &self->model);
    must(octo_scene_update_static_octree(self->scene));
    return true;
}

void document_close(document *self)
{
    octo_scene_destroy(self->scene);
    model_free(&self->model);
    free(self->looks);
    free(self->history.items);
}

void document_pose(document *self, size_t animation, float seconds)
{
    if (self->model.asset) {
        self->animation = animation;
        self->seconds = seconds;
        (void)model_pose(self->scene, &self->model, animation, seconds); /* What is refused stays as it was. */
    }
}

void document_frame(const octo_box *box, const octo_rect *viewport, orbit *view)
{
    octo_rect beside_toolbar = *viewport;
    beside_toolbar.width = fmaxf(viewport->width - 2.0f * SIDE_ROOM, 0.6f * viewport->width);
    orbit_frame(view, box, &beside_toolbar);
}

orbit document_first_view(const document *self, const octo_rect *viewport)
{
    orbit view = {.yaw = 0.6f, .pitch = 0.42f, .world_radius = box_radius(&self->bounds), .is_z_up = self->is_z_up};
    document_frame(&self->bounds, viewport, &view);
    return view;
}

bool document_is_selected(const document *self, octo_object part)
{
    const look *worn = octo_object_user_data(self->scene, part);
    return worn->shows_through;
}

void document_select(document *self, octo_object part, bool is_selected)
{
    look *worn = octo_object_user_data(self->scene, part);
    self->selected_count = self->selected_count - worn->shows_through + is_selected;
    worn->shows_through = is_selected;
    worn->tint = rgba(0xff9a1f, is_selected ? 0.8f : 0.0f);
    memcpy(worn->glow, (is_selected ? xyz(1.6f, 0.9f, 0.15f) : xyz(0.0f, 0.0f, 0.0f)).raw, sizeof worn->glow);
}

void document_select_all(document *self, bool is_selected)
{
    for (size_t i = 0; i < self->model.part_count; i++) {
        const octo_object part = self->model.parts[i];
        document_select(self, part, is_selected && octo_object_is_visible(self->scene, part));
    }
}

octo_box document_selection_bounds(const document *self)
{
    if (self->selected_count == 0) {
        return bounds_with_size(self);
    }
    octo_box all = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < self->model.part_count; i++) {
        if (document_is_selected(self, self->model.parts[i])) {
            octo_box part;
            must(octo_object_get_world_bounds(self->scene, self->model.parts[i], &part));
            include_box(&all, part);
        }
    }
    return all;
}

void document_record(document *self, const octo_transform_change *changes, size_t count)
{
    self->history.count = self->changes_in_force;
    for (size_t i = 0; i < count; i++) {
        list_add(&self->history, ((change){changes[i], i == 0}));
    }
    self->changes_in_force = self->history.count;
}

size_t document_undo(document *self)
{
    const size_t before = self->changes_in_force;
    while (self->changes_in_force > 0) {
        const change *made = &self->history.items[--self->changes_in_force];
        must(octo_undo_changes(self->scene, &made->transforms, 1));
        if (made->begins_move) {
            break;
        }
    }
    return before - self->changes_in_force;
}

size_t document_redo(document *self)
{
    const size_t before = self->changes_in_force;
    while (self->changes_in_force < self->history.count) {
        const change *made = &self->history.items[self->changes_in_force];
        if (made->begins_move && self->changes_in_force > before) {
            break;
        }
        must(octo_redo_changes(self->scene, &made->transforms, 1));
        self->changes_in_force++;
    }
    return self->changes_in_force - before;
}
