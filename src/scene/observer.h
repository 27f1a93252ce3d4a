/* What a scene offers to managers and batch queues: notice of destroyed objects, and deferred destruction. */
#ifndef OCTO_SCENE_OBSERVER_H
#define OCTO_SCENE_OBSERVER_H

#include <octopick/scene.h>

/*
 * Hears of each destroyed object, children first, just before the user's hook does. By then the whole destroyed
 * subtree is dead. `parent` is the parent that the object had, which may be dead too.
 * The callback may change the scene, destroy more objects, and stop observing. If any hook unwinds, it may hear of the
 * same object again.
 */
typedef struct octo_scene_observer {
    void (*on_object_destroyed)(octo_object object, octo_object parent, void *context);
    void *context;
    struct octo_scene_observer *next; /* the scene's own */
} octo_scene_observer;

/* The observer is borrowed until octo_scene_unobserve. */
void octo_scene_observe(octo_scene *scene, octo_scene_observer *observer);
void octo_scene_unobserve(octo_scene *scene, octo_scene_observer *observer);

/* Hears of each object whose local transform changes. The callback must not use the scene. */
typedef struct octo_move_observer {
    void (*on_object_moved)(octo_object object, void *context);
    void *context;
} octo_move_observer;

/* Finishes the destruction of objects that an unwinding hook has interrupted. No hook may be running. */
void octo_scene_recover(octo_scene *scene);

/* While a scene is held, octo_scene_destroy is deferred until the last release. Holds nest. */
void octo_scene_hold(octo_scene *scene);
void octo_scene_release(octo_scene *scene);

#endif
