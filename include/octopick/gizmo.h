/** @file
 * The transform gizmo: handles that move, turn and scale any number of targets about one pivot.
 *
 * A gizmo is an object with a child for each handle, named as in "move x". They have no meshes, so the manager's
 * pointers find them, in front of everything, and no other query does. A gesture is a drag of the gizmo's object with
 * the left button, so octo_manager_cancel_drag() aborts it. Hide or destroy a gizmo as any other object. Its own
 * transform is not used: it is always where its targets are.
 */
#ifndef OCTOPICK_GIZMO_H
#define OCTOPICK_GIZMO_H

#include <octopick/camera.h>
#include <octopick/event.h>
#include <octopick/undo.h>

OCTO_BEGIN_DECLARATIONS

/** The most vertices that octo_gizmo_get_triangles() gives. */
#define OCTO_MAX_GIZMO_VERTICES 8192

/** A part of a gizmo that can be dragged. A set of them is a mask of `1 << handle`. */
typedef enum octo_handle {
    OCTO_HANDLE_MOVE_X,       /**< An arrow. It fades and cannot be grabbed while it points at the camera. */
    OCTO_HANDLE_MOVE_Y,       /**< Likewise. */
    OCTO_HANDLE_MOVE_Z,       /**< Likewise. */
    OCTO_HANDLE_MOVE_YZ,      /**< A square. It fades and cannot be grabbed while it is seen edge-on. */
    OCTO_HANDLE_MOVE_ZX,      /**< Likewise. */
    OCTO_HANDLE_MOVE_XY,      /**< Likewise. */
    OCTO_HANDLE_MOVE_SCREEN,  /**< The dot at the pivot. A ray pointer carries it at the grabbed distance. */
    OCTO_HANDLE_TURN_X,       /**< A ring. Seen edge-on, it rolls as far as the pointer goes along it. */
    OCTO_HANDLE_TURN_Y,       /**< Likewise. */
    OCTO_HANDLE_TURN_Z,       /**< Likewise. */
    OCTO_HANDLE_TURN_VIEW,    /**< The outer ring, about the view axis. */
    OCTO_HANDLE_SCALE_X,      /**< A cube on a stalk. It fades as an arrow does. */
    OCTO_HANDLE_SCALE_Y,      /**< Likewise. */
    OCTO_HANDLE_SCALE_Z,      /**< Likewise. */
    OCTO_HANDLE_SCALE_UNIFORM /**< The square at the upper right. */
} octo_handle;

#define OCTO_GIZMO_MOVE 0x007fu  /**< The mask of the handles that move. */
#define OCTO_GIZMO_TURN 0x0780u  /**< The mask of those that turn. */
#define OCTO_GIZMO_SCALE 0x7800u /**< The mask of those that scale. */

/** Where a gizmo sits. */
typedef enum octo_pivot {
    OCTO_PIVOT_MEAN,   /**< At the mean of the targets' origins. */
    OCTO_PIVOT_BOUNDS, /**< At the centre of their world bounds, where a target with no mesh counts as its origin. */
    OCTO_PIVOT_FIRST   /**< At the origin of the first living target. */
} octo_pivot;

/** A gesture in progress, or just ended. Its amounts are totals since it began, in world space. */
typedef struct octo_gizmo_gesture {
    octo_manager *manager; /**< The gizmo's manager. */
    octo_object gizmo;     /**< The gizmo's object. */
    octo_handle handle;    /**< The handle that is held. */
    float pivot[3];        /**< Where the gizmo was when the gesture began. */
    float axis[3];         /**< The handle's unit direction, or the normal of its plane or ring. */
    float offset[3];       /**< How far the targets have moved. */
    float angle;           /**< How far they have turned, anticlockwise about `axis`. It may pass a full turn. */
    float scale;           /**< Their factor along `axis`, or uniformly: from 0.01 to 10,000, so it never mirrors. */
    float x;               /**< The pointer's latest position, in framebuffer pixels. */
    float y;               /**< As `x`, but downwards. */
    uint32_t view;         /**< The view that the gesture began in, or #OCTO_NO_INDEX. */
    uint32_t modifiers;    /**< A mask of #octo_modifier. */
    bool cancelled;        /**< Set at the end if the gesture was cancelled, so that every target is as it was. */
    /** At the end, each living target's transform before and after, for undo. It lasts until `on_end` returns. */
    const octo_transform_change *changes;
    size_t change_count;  /**< The length of `changes`. 0 until the end. */
    uint64_t reserved[8]; /**< Always zero. */
} octo_gizmo_gesture;

/** How a gizmo looks and acts. The callbacks may be NULL, may do all that a listener may, and may unwind. */
typedef struct octo_gizmo_desc {
    uint32_t handles; /**< Those that it has, each as `1 << handle`, such as #OCTO_GIZMO_MOVE. 0: all. */
    bool is_local;    /**< Its axes are those of the first living target, and not the world's. */
    octo_pivot pivot; /**< Where it sits. */
    float size;       /**< The length of an arrow, in points, from 1 to 16,384. 0: 100. */
    float margin;     /**< How near a handle a pointer must be, in points; twice that for a finger. 0: 6. */
    float move_step;  /**< The offset along each of its axes is a multiple of this. 0: free. */
    float turn_step;  /**< The angle is a multiple of this. 0: free. */
    float scale_step; /**< The factor is 1 plus a multiple of this. 0: free. */
    /** The steps apply only while one of these modifiers is held. 0: always. */
    uint32_t snap_modifiers;
    /**
     * The view whose camera gives the gizmo its size for ray pointers, such as a headset's. Without that view, the eye
     * is the ray's origin, and a point is a thousandth of a radian.
     */
    uint32_t ray_view;
    /** RGBA from 0 to 1, for x, y, z, the view's handles, a hovered handle and a held one. All 0: its default. */
    float colors[6][4];
    /** Called before anything moves. Targets that are set here, such as copies, are the ones that the gesture moves. */
    void (*on_start)(const octo_gizmo_gesture *gesture, void *user);
    /** Runs after snapping. It may change `offset`, `angle` and `scale`, or return false to keep the previous ones. */
    bool (*adjust)(octo_gizmo_gesture *gesture, void *user);
    void (*on_change)(const octo_gizmo_gesture *gesture, void *user); /**< Called after each step of a gesture. */
    /** Called once for each gesture, also one that is cut short by destroying the gizmo or its manager. */
    void (*on_end)(const octo_gizmo_gesture *gesture, void *user);
    void (*on_destroy)(void *user); /**< Called when the gizmo is gone, so that `user` can be freed. */
    void *user;                     /**< Passed to the callbacks. */
    uint64_t reserved[16];          /**< Leave it zero. */
} octo_gizmo_desc;

/** A corner of one of the triangles that show a gizmo. */
typedef struct octo_gizmo_vertex {
    float position[3]; /**< In world space. */
    float pixel[2];    /**< Where the camera draws that, for a 2D renderer. */
    float color[4];    /**< RGBA, not premultiplied. */
} octo_gizmo_vertex;

/** Makes a gizmo, which shows once it has a target. Destroying the manager destroys it too. */
OCTO_API octo_status octo_gizmo_create(octo_manager *manager, const octo_gizmo_desc *desc, octo_object *gizmo);

/** Replaces the whole desc. A gesture in progress keeps its handle, pivot and axes. It never allocates. */
OCTO_API octo_status octo_gizmo_configure(octo_manager *manager, octo_object gizmo, const octo_gizmo_desc *desc);

/**
 * Replaces the targets with a copy of a list. A gesture in progress keeps those that it has. A target that is listed
 * twice counts once, one that is inside another moves only with that one, and one that is destroyed drops out.
 *
 * Every target makes the same motion in world space. Where position, rotation and scale cannot express that, as in a
 * turn under a stretched parent, the target gets a matrix with shear. One under a flattened parent holds still.
 */
OCTO_API octo_status octo_gizmo_set_targets(octo_manager *manager, octo_object gizmo, const octo_object *targets,
                                            size_t count);

/**
 * Puts the pivot at a world point, which is then carried by the first living target until the targets are set again.
 * NULL returns to the desc's pivot. With no target, it returns #OCTO_ERROR_WRONG_ORDER.
 */
OCTO_API octo_status octo_gizmo_set_pivot(octo_manager *manager, octo_object gizmo, const float point[3]);

/** Gives the object of a handle, to listen on it, to ask whether it is hovered, or to hide it. */
OCTO_API octo_status octo_gizmo_get_handle(const octo_manager *manager, octo_object gizmo, octo_handle handle,
                                           octo_object *object);

/**
 * Gives the triangles that show the gizmo in a camera's view, three vertices each. Draw them in order and over the
 * scene, with alpha blending, and with no depth test, depth clipping or face culling. Their edges are smooth without
 * multisampling. `count` is the number of vertices, which may exceed `capacity`; it is 0 if the gizmo is hidden, has no
 * target or is behind the camera, or if the camera gives no ray. With a capacity of 0, `vertices` may be NULL.
 */
OCTO_API octo_status octo_gizmo_get_triangles(const octo_manager *manager, octo_object gizmo, const octo_camera *camera,
                                              octo_gizmo_vertex *vertices, size_t capacity, size_t *count);

OCTO_END_DECLARATIONS

#endif
