/** @file
 * The interaction manager: input goes in, and events come out. docs/events.md has the rules.
 */
#ifndef OCTOPICK_MANAGER_H
#define OCTOPICK_MANAGER_H

#include <octopick/event.h>

OCTO_BEGIN_DECLARATIONS

/** The most pointers that are hovering or pressed at once. */
#define OCTO_MAX_POINTERS 1024

/** The most listeners on one object, or on the scene. */
#define OCTO_MAX_LISTENERS 65536

/** The most inputs that callbacks may feed during one outermost call. The limit also ends a feedback loop. */
#define OCTO_MAX_QUEUED_INPUTS 16384

/** How to make a manager. */
typedef struct octo_manager_desc {
    float double_click_seconds;     /**< The longest time between the two releases. 0: 0.5. */
    float long_press_seconds;       /**< How long a press must last. 0: 0.5. INFINITY: never. */
    bool second_finger_voids_click; /**< Fingers that are down together neither click nor long-press, as in a pinch. */
    /**
     * Called when a listener or watcher is removed, or its object or manager is destroyed, so that its `user` can be
     * freed. If the listener is running, the call is deferred until it returns. It may unwind: see
     * octo_manager_recover().
     */
    void (*on_listener_removed)(octo_object object, octo_callback callback, void *user, void *context);
    void *context; /**< Passed to the hook. */
    /** The rules to follow: 1 for those of release 1.0, or 2. 0: 1. Any other gives #OCTO_ERROR_OUT_OF_RANGE. */
    uint32_t edition;
    /** Two fingers pinch the scene even on drag sources that take no pinch. They drag nothing, and their drags are
     * cancelled. */
    bool pinch_overrides_drags;
    uint64_t reserved[15]; /**< Leave it zero. */
} octo_manager_desc;

/**
 * Makes a manager, which uses the scene's allocator. A scene may have several, and each keeps it alive:
 * octo_scene_destroy() frees nothing, and runs no hook, until the last of them is destroyed.
 */
OCTO_API octo_status octo_manager_create(octo_scene *scene, const octo_manager_desc *desc, octo_manager **manager);

/**
 * Detaches every behavior, removes every listener, and destroys the manager, without sending events. If
 * octo_scene_destroy() was waiting only for this manager, the scene is destroyed too. From a callback, this is deferred
 * until dispatch ends. NULL is allowed.
 */
OCTO_API void octo_manager_destroy(octo_manager *manager);

/** Returns the manager's scene, or NULL for NULL. */
OCTO_API octo_scene *octo_manager_scene(const octo_manager *manager);

/**
 * Adds a listener after the object's others. #OCTO_NONE listens on the whole scene, which receives every event that
 * bubbles. Listening does not make an object pickable: the object, or a descendant, must be made so.
 */
OCTO_API octo_status octo_manager_on(octo_manager *manager, octo_object object, octo_event_type type,
                                     octo_callback callback, void *user);

/** Removes the first listener that was added with the same arguments. */
OCTO_API octo_status octo_manager_off(octo_manager *manager, octo_object object, octo_event_type type,
                                      octo_callback callback, void *user);

/**
 * Adds a watcher, which receives every event of the manager's edition once, including enter and leave, before any
 * listener. It cannot stop propagation.
 */
OCTO_API octo_status octo_manager_watch(octo_manager *manager, octo_callback callback, void *user);

/** Removes the first watcher that was added with the same arguments. */
OCTO_API octo_status octo_manager_unwatch(octo_manager *manager, octo_callback callback, void *user);

/**
 * Dispatches an input at once. From a callback, the input is queued until the earlier ones are done. `handled` may be
 * NULL. It becomes true if the scene handled the input, and the camera controls should then ignore it.
 *
 * Bad input is refused and changes nothing. If memory or the picker fails, the status says so, but events may have been
 * sent: an up then cancels its press, and the next update corrects the hover state.
 */
OCTO_API octo_status octo_manager_feed(octo_manager *manager, const octo_input *input, bool *handled);

/**
 * As octo_manager_feed(), for an adapter that holds something across the call. If a callback unwinds, so that the call
 * never returns, octo_manager_recover() calls `cleanup` with `user`, once. `cleanup` may be NULL. It must neither
 * unwind nor use the manager.
 */
OCTO_API octo_status octo_manager_feed_with_cleanup(octo_manager *manager, const octo_input *input, bool *handled,
                                                    void (*cleanup)(void *user), void *user);

/**
 * Call this once a frame, and not from a callback. It runs behaviors and timers, and updates hover where the scene has
 * changed under a stationary pointer. If nothing changed, it casts no ray. `seconds` is the time since the last update.
 * Of that, a press or an animation that began meanwhile gets only the part after its input's `time`, if it has one.
 */
OCTO_API octo_status octo_manager_update(octo_manager *manager, float seconds);

/**
 * Returns whether an update would only advance the clock: no behavior is awake, no long press is pending, and nothing
 * has changed under a pointer. An app that draws on demand may then sleep until its next input. If its
 * inputs have no `time`, it must update on waking, before it feeds them. True for NULL.
 */
OCTO_API bool octo_manager_is_idle(const octo_manager *manager);

/**
 * Makes a manager work again after a callback has unwound, which is to leave by longjmp or an exception. It cancels
 * every gesture, drops queued input, and finishes any removal or destruction that was under way, the manager's own
 * included. An interrupted event that is half of a pair, such as a leave, goes on to those who had not heard it.
 *
 * The unwinding must have left every call into the library, so never call this from a callback. Call it for each
 * manager that was in a call. It runs callbacks: if one of them unwinds, call it again.
 */
OCTO_API octo_status octo_manager_recover(octo_manager *manager);

/** Cancels every pointer, as when the window loses focus. It never allocates. */
OCTO_API octo_status octo_manager_cancel_all(octo_manager *manager);

/**
 * Makes a pointer that is pressed drag a drag source, wherever the press began: on another object, on empty space, or
 * on the GUI, if that input was fed too. The pointer is that of the event being sent, or else the last that went down.
 * A drag that it already has ends as cancelled. From a callback, all this waits for the event to end.
 *
 * Returns #OCTO_ERROR_NOT_PRESSED if there is no such press, #OCTO_ERROR_NOT_ATTACHED if none of its buttons drags the
 * object, and #OCTO_ERROR_IN_CALLBACK from the events that this call causes. An object that is being dragged stays so.
 */
OCTO_API octo_status octo_manager_start_drag(octo_manager *manager, octo_object object);

/**
 * Aborts the drag of an object, or with #OCTO_NONE every drag, by cancelling its pointer. Use it for the Escape key.
 * Returns #OCTO_ERROR_NOT_DRAGGED if there is none. It never allocates.
 */
OCTO_API octo_status octo_manager_cancel_drag(octo_manager *manager, octo_object object);

/**
 * Tells the manager whether the app's GUI has the pointers of every kind. While it has, nothing is hovered or dropped
 * on and new presses are ignored, but presses under way finish. Hover follows at the next input or update.
 */
OCTO_API octo_status octo_manager_set_gui_has_pointer(octo_manager *manager, bool has_pointer);

/** As octo_manager_set_gui_has_pointer(), for one kind of pointer. The other kinds stay as they are. */
OCTO_API octo_status octo_manager_set_gui_has_pointer_kind(octo_manager *manager, octo_pointer_kind kind,
                                                           bool has_pointer);

/**
 * Sets how far a press may move and still be a click: in points, or in radians for ray pointers.
 * It starts as 5 for a mouse or pen, 10 for a finger and 0.03 for a ray.
 */
OCTO_API octo_status octo_manager_set_threshold(octo_manager *manager, octo_pointer_kind kind, float threshold);

/**
 * Sets how far from the first click the second of a double click may be, in the threshold's units. Until it is set, it
 * is the threshold, except for a finger in edition 2, where it is 30.
 */
OCTO_API octo_status octo_manager_set_double_click_distance(octo_manager *manager, octo_pointer_kind kind,
                                                            float distance);

/**
 * Gives a kind of pointer a pick radius: where its exact ray misses, it takes the nearest object within `radius` points
 * (for ray pointers, thousandths of a radian). It starts as 0.
 */
OCTO_API octo_status octo_manager_set_radius(octo_manager *manager, octo_pointer_kind kind, float radius);

/**
 * Sets the buttons, each as `1 << button`, that start a drag of an object when it or a descendant is pressed. With 0 it
 * is not a drag source, unless a behavior makes it one. One pointer at a time can drag it.
 */
OCTO_API octo_status octo_manager_set_drag_source(octo_manager *manager, octo_object object, uint32_t buttons);

/**
 * Makes a pickable object stop the ray without responding. It counts as empty space, though the event's hit names
 * it. This is not inherited.
 */
OCTO_API octo_status octo_manager_set_blocker(octo_manager *manager, octo_object object, bool blocks);

OCTO_END_DECLARATIONS

#endif
