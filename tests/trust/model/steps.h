/* The steps that a script chooses from. Each makes one call, or a few that belong together. */
#ifndef TESTS_TRUST_MODEL_STEPS_H
#define TESTS_TRUST_MODEL_STEPS_H

#include "trust/model/call.h"

/* Takes the script's next step from inside a callback, unless callbacks are nested deeply enough. */
void step_from_callback(model *state);

/* Requires that a hit is well formed, and names what the options allow. */
void require_valid_hit(call *step, const octo_hit *hit, const octo_pick_options *options);

/* Gives a new mesh to some object, and releases it. */
void give_mesh(call *step, octo_mesh *mesh);

/* objects.c */
void step_create(call *step);
void step_create_instances(call *step);
void step_destroy(call *step);
void step_set_parent(call *step);
void step_set_transform(call *step);
void step_move_many(call *step);

/* properties.c */
void step_set_flag(call *step);
void step_set_value(call *step);
void step_hold(call *step);
void step_read_object(call *step);
void step_walk(call *step);

/* appearance.c */
void step_set_appearance(call *step);
octo_appearance appearance_of(const model *state, octo_object handle);
bool has_plain_appearances(const model *state);

/* meshes.c */
void step_create_mesh(call *step);
void step_build_mesh(call *step);
void step_create_grid(call *step);
void step_refit(call *step);
void step_index_creases(call *step);

/* skins.c */
void step_skin(call *step);
void step_pose(call *step);

/* parts.c */
void step_split(call *step);
void step_hide_parts(call *step);

/* masks.c */
void step_create_mask(call *step);
void step_decode_mask(call *step);

/* picks.c */
void step_pick(call *step);
void step_pick_all(call *step);
void step_pick_strict(call *step);
void step_pick_tile(call *step);

/* proximity.c */
void step_closest_point(call *step);
void step_select_in_sphere(call *step);

/* screen.c */
void step_pick_screen(call *step);
void step_select(call *step);
void step_snap(call *step);

/* batches.c */
void step_pick_batch(call *step);
void step_submit(call *step);
void step_process(call *step);
void step_collect(call *step);

/* geometry.c */
void step_set_camera(call *step);
void step_use_camera(call *step);
void step_use_distortion(call *step);
void step_use_ray(call *step);

/* input.c */
void step_feed(call *step);
void step_feed_mouse(call *step);
void step_update(call *step);
void step_drive(call *step);
void step_cancel(call *step);

/* manager.c */
void step_replace_manager(call *step);
void step_configure(call *step);
void step_set_view(call *step);
void step_listen(call *step);

/* behaviors.c */
void step_attach(call *step);
void step_read_behaviors(call *step);

/* gizmo.c */
void step_use_gizmo(call *step);

/* events.c */

/* Keeps the model's account of the pointers, and requires that whatever ends has begun. */
void watch_event(octo_event *event, void *user);

/* A listener that does what the script says. */
void scripted_listener(octo_event *event, void *user);

/* Requires that the manager's queries agree with its events. Not from a callback. */
void require_same_pointers(model *state);

/* The manager, or NULL where there is none or it is the pointer left out. */
octo_manager *given_manager(call *step);

/* The caller counts a listener or behavior before adding it, since a hook may hear of its end during the call. */
void subscribe(call *step, octo_status status);
void end_subscription(void *user);

#endif
