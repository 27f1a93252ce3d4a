/* A small level editor. interaction.c and brush.c respond to the user; level.c is the content, and main.c draws. */
#ifndef DEMOS_EDITOR_EDITOR_H
#define DEMOS_EDITOR_EDITOR_H

#include "common/demo.h"

#define EDITOR_FIRST_VIEW                                                                                              \
    ((orbit){.target = xyz(-0.2f, -0.75f, 0.6f),                                                                       \
             .yaw = 0.3f,                                                                                              \
             .pitch = 0.6f,                                                                                            \
             .distance = 18.5f,                                                                                        \
             .world_radius = 10.0f,                                                                                    \
             .stays_above = true})

/* One prop's share of a step of the history. */
typedef struct edit {
    octo_transform_change change;
    bool begins_step, is_new;
} edit;

typedef struct editor {
    demo *app;
    octo_scene *scene;
    octo_manager *manager;
    octo_object ground, palette, props; /* Three groups. */

    octo_object gizmo;
    LIST_OF(octo_object) selected;
    LIST_OF(edit) history;
    size_t props_made;   /* So far, which bounds how many a marquee can find. */
    octo_region marquee; /* It has a camera only while it is being drawn. */
    octo_pick_options only_props;
    bool has_brush; /* in place of the marquee */

    char status[160]; /* As last printed. */
} editor;

/* Makes the scene and its three groups. */
void level_build(editor *self);

void interaction_start(editor *self);
bool interaction_handle_key(demo *app, const SDL_Event *event, void *user);

/* The size of the selection, if the prop is not in it. */
size_t place_in_selection(const editor *self, octo_object prop);

void brush_start(editor *self);
void brush_toggle(editor *self);
void brush_draw(const editor *self);

#endif
