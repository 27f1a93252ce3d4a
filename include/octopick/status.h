/** @file
 * Why a call failed.
 */
#ifndef OCTOPICK_STATUS_H
#define OCTOPICK_STATUS_H

#include <octopick/api.h>

OCTO_BEGIN_DECLARATIONS

/** The result of a call. A miss is not an error. New values are added at the end. */
typedef enum octo_status {
    OCTO_OK = 0,                         /**< The call did its job. */
    OCTO_ERROR_NULL_ARGUMENT,            /**< A required pointer is NULL. */
    OCTO_ERROR_OUT_OF_MEMORY,            /**< The allocator returned NULL. */
    OCTO_ERROR_NOT_FINITE,               /**< A number is NaN or infinite. */
    OCTO_ERROR_OUT_OF_RANGE,             /**< A number lies outside the range that its comment gives. */
    OCTO_ERROR_UNKNOWN_ENUM,             /**< A value is not one of its enum's. */
    OCTO_ERROR_BAD_INDEX,                /**< An index names a vertex, primitive, part or cell that does not exist. */
    OCTO_ERROR_BAD_COUNT,                /**< A count does not make whole primitives, or is too small. */
    OCTO_ERROR_BAD_STRIDE,               /**< A stride is shorter than its element, or overflows. */
    OCTO_ERROR_CONFLICTING_FIELDS,       /**< Two fields that exclude each other are both set. */
    OCTO_ERROR_BUFFER_TOO_SMALL,         /**< The results do not fit the caller's buffer. */
    OCTO_ERROR_WRONG_ORDER,              /**< The call that must come before this one has not been made. */
    OCTO_ERROR_DEAD_OBJECT,              /**< A handle names no living object. */
    OCTO_ERROR_PARENT_CYCLE,             /**< An object would become its own ancestor. */
    OCTO_ERROR_NOT_AFFINE,               /**< A matrix's last row is not 0, 0, 0, 1. */
    OCTO_ERROR_SINGULAR_TRANSFORM,       /**< A transform has no inverse. */
    OCTO_ERROR_ZERO_DIRECTION,           /**< A direction, normal, axis or quaternion has no length. */
    OCTO_ERROR_NO_RAY,                   /**< A camera's viewport is empty, or its matrices give no ray. */
    OCTO_ERROR_BEHIND_CAMERA,            /**< A point behind the camera has no screen position. */
    OCTO_ERROR_CROPPED,                  /**< A distorted display does not show this pixel. */
    OCTO_ERROR_WRONG_SHAPE,              /**< The call does not apply to this kind of mesh. */
    OCTO_ERROR_NOT_A_TILE_MAP,           /**< An object's mesh is not a tile map. */
    OCTO_ERROR_UNKNOWN_TICKET,           /**< A ticket was never issued, or is cancelled or collected. */
    OCTO_ERROR_UNSUPPORTED_INSTRUCTIONS, /**< This build or processor lacks an instruction set. */
    OCTO_ERROR_FILE_NOT_FOUND,           /**< A file does not exist. */
    OCTO_ERROR_FILE_UNREADABLE,          /**< A file exists but cannot be read. */
    OCTO_ERROR_IMAGE_CORRUPT,            /**< An image is damaged, or in no known format. */
    OCTO_ERROR_IMAGE_TOO_LARGE,          /**< An image is past #OCTO_MAX_IMAGE_SIDE or #OCTO_MAX_IMAGE_PIXELS. */
    OCTO_ERROR_MESH_TOO_LARGE,           /**< A mesh is past #OCTO_MAX_PRIMITIVES or #OCTO_MAX_VERTICES. */
    OCTO_ERROR_TOO_MANY_OBJECTS,         /**< A scene would be past #OCTO_MAX_OBJECTS. */
    OCTO_ERROR_HIERARCHY_TOO_DEEP,       /**< An object would be deeper than #OCTO_MAX_DEPTH. */
    OCTO_ERROR_TOO_MANY_RAYS,            /**< A batch is past #OCTO_MAX_BATCH_RAYS. */
    OCTO_ERROR_TOO_MANY_BATCHES,         /**< More batches are waiting than the limit allows. */
    OCTO_ERROR_TOO_MANY_POINTERS,        /**< More pointers are active than the limit allows. */
    OCTO_ERROR_TOO_MANY_LISTENERS,       /**< An object has as many listeners as the limit allows. */
    OCTO_ERROR_INPUT_QUEUE_FULL,         /**< Callbacks have fed more input than the limit allows. */
    OCTO_ERROR_IN_CALLBACK,              /**< The call is not allowed from a callback. */
    OCTO_ERROR_UNKNOWN_LISTENER,         /**< No such listener was added. */
    OCTO_ERROR_UNKNOWN_VIEW,             /**< No view has this number. */
    OCTO_ERROR_NOT_ATTACHED,             /**< The object has no such behavior. */
    OCTO_ERROR_ALREADY_ATTACHED,         /**< The object has this behavior already. */
    OCTO_ERROR_NOT_PRESSED,              /**< The pointer holds no button. */
    OCTO_ERROR_NOT_DRAGGED,              /**< The object is not being dragged. */
    OCTO_ERROR_OBJECT_COVERED,           /**< Wherever the object is on screen, another is in front. */
    OCTO_ERROR_OBJECT_OFF_SCREEN,        /**< No pixel of the view can hit the object. */
    OCTO_ERROR_UNSUPPORTED_OPTION,       /**< This picker cannot honour one of the options. */
    OCTO_ERROR_GL_FUNCTION_MISSING,      /**< GetProcAddress returned NULL for a function that is needed. */
    OCTO_ERROR_GL_TOO_OLD,               /**< No OpenGL 3.3 or OpenGL ES 3.0 context is current. */
    OCTO_ERROR_GL_FAILED,                /**< OpenGL refused a shader, a target or a read-back. */
    OCTO_ERROR_CANCELLED,                /**< A progress callback stopped the work. */
    OCTO_ERROR_NOT_ASCENDING             /**< A list of starts does not begin at 0, or does not rise at each step. */
} octo_status;

/** Returns a short English phrase that names the cause. It is static, and never NULL. */
OCTO_API const char *octo_status_message(octo_status status);

OCTO_END_DECLARATIONS

#endif
