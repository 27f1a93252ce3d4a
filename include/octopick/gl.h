/** @file
 * Picking with the rasteriser, on OpenGL 3.3 core or OpenGL ES 3.0. Link `octopick-gl`.
 *
 * A picker's calls need the context that it was made in to be current. They put back all the state that they change,
 * and must not be made during transform feedback, conditional rendering or an occlusion query.
 */
#ifndef OCTOPICK_GL_H
#define OCTOPICK_GL_H

#include <octopick/batch.h>
#include <octopick/camera.h>
#include <octopick/manager.h>
#include <octopick/texel.h>

OCTO_BEGIN_DECLARATIONS

/** The longest side of a camera's viewport, in pixels. */
#define OCTO_GL_MAX_VIEWPORT 16384

/** The largest `radius` or `tolerance` of a GPU pick, in pixels. */
#define OCTO_GL_MAX_RADIUS 64

/** A dialect of GLSL. */
typedef enum octo_glsl {
    OCTO_GLSL_330_CORE, /**< OpenGL 3.3 and later. */
    OCTO_GLSL_300_ES    /**< OpenGL ES 3.0 and later. */
} octo_glsl;

/** One input or output of a shader. */
typedef struct octo_gl_variable {
    const char *name; /**< As the source declares it. */
    const char *type; /**< In GLSL, such as "uint". */
    uint32_t gl_type; /**< As OpenGL names the type, such as `GL_UNSIGNED_INT`. */
    bool is_flat;     /**< It is not interpolated. */
    int32_t location; /**< An output's draw buffer. -1 for an input, which is matched by name. */
} octo_gl_variable;

/** A fragment shader that writes the texels of texel.h, for an app's own pipeline. All that it points to is static. */
typedef struct octo_gl_shader {
    const char *source;              /**< The complete source, with its version line. */
    const octo_gl_variable *inputs;  /**< What the vertex shader must write: the id, the index and the position. */
    size_t input_count;              /**< The length of `inputs`. */
    const octo_gl_variable *outputs; /**< The texel. */
    size_t output_count;             /**< The length of `outputs`. */
    uint32_t target_format;          /**< The colour attachment's format: `GL_RGBA32UI`. */
    uint32_t read_format;            /**< For glReadPixels(): `GL_RGBA_INTEGER`. */
    uint32_t read_type;              /**< For glReadPixels(): `GL_UNSIGNED_INT`. */
} octo_gl_shader;

/** Describes the fragment shader. It needs no context. */
OCTO_API octo_status octo_gl_get_shader(octo_glsl dialect, octo_gl_shader *shader);

/** Draws a scene into an id buffer around the pixels asked for, and reads them back without a stall. */
typedef struct octo_gl_picker octo_gl_picker;

/** Finds an OpenGL function by name, as SDL_GL_GetProcAddress() does. It must not unwind. */
typedef void *(*octo_gl_loader)(const char *name);

/** How to make a picker. */
typedef struct octo_gl_picker_desc {
    octo_gl_loader get_proc_address; /**< Required. It must find the functions of OpenGL 1.1 too. */
    size_t cache_size;               /**< Bytes of meshes and masks to keep between batches. 0: 256 MiB. */
    const octo_allocator *allocator; /**< Copied. NULL: the C library's. */
    uint64_t reserved[8];            /**< Leave it zero. */
} octo_gl_picker_desc;

/** The positions or the rectangle to pick in one frame. */
typedef struct octo_gl_batch_desc {
    const octo_camera *camera; /**< Required, and copied. With an empty viewport, everything misses. */
    /** x, y for each position, copied. Each gets one hit, in order, at the centre of the pixel that holds it. */
    const float *pixels;
    size_t count; /**< Up to #OCTO_MAX_BATCH_RAYS. */
    /**
     * In place of `pixels`: one hit for each object that shows in this rectangle, the nearest first. Drawn sizes, depth
     * bias and section caps decide what shows. A pick margin shows nothing, so it adds nothing.
     */
    const octo_rect *rectangle;
    /** May be NULL. The object filter runs during the submit. `hit_filter` and `at_rest` are refused. */
    const octo_pick_options *options;
    octo_batch_callback callback; /**< NULL: collect the hits with octo_gl_picker_poll(). */
    void *user;                   /**< Passed to the callback. */
    uint64_t reserved[8];         /**< Leave it zero. */
} octo_gl_batch_desc;

/** One object to draw. A program from octo_gl_picker_create_program() already has these values set. */
typedef struct octo_gl_draw {
    octo_object object;   /**< What to draw. */
    uint32_t id;          /**< The id to write to its texels. It is valid only for this draw. */
    float model_view[16]; /**< From the object's space to view space, by its drawn matrix. */
    float projection[16]; /**< Not the camera's own: it is cropped to the pixels asked for. */
    uint64_t reserved[8]; /**< Always zero. */
} octo_gl_draw;

/**
 * How the app draws an object whose shape only its shader knows. It must skip hidden parts itself, and hits name none.
 *
 * It can be a billboard, and have a depth bias and a pick
 * margin, as a mesh would; the margin is measured in whole pixels, up to #OCTO_GL_MAX_RADIUS. What it draws counts as
 * an open surface, which has no section cap and no use for a drawn size. Between two drawers without a `program`,
 * OpenGL's depth test decides, so there a bias is for their own shaders to apply.
 */
typedef struct octo_gl_drawer {
    /** From octo_gl_picker_create_program(), and in use when `draw` is called. 0: `draw` binds its own program. */
    uint32_t program;
    /**
     * Binds a vertex array and draws, perhaps several times for one batch. It may change the program, the vertex array,
     * the array buffer and the active texture unit; it must restore anything else, above all the textures of units 0
     * and 1. It must neither change the scene nor unwind.
     */
    void (*draw)(const octo_gl_draw *draw, void *user);
    void *user;           /**< Passed to `draw`. */
    bool stays_in_bounds; /**< It never leaves the bounds of the object's mesh, so it can be culled. */
    uint64_t reserved[8]; /**< Leave it zero. */
} octo_gl_drawer;

/** The work that a picker has done, and what it holds. */
typedef struct octo_gl_stats {
    uint64_t objects_drawn; /**< In total, since the picker was made. */
    uint64_t draw_calls;    /**< In total. A call to a drawer counts as one. */
    uint64_t waits;         /**< Times that it waited for the GPU. */
    size_t batches;         /**< Batches that are waiting or uncollected. */
    size_t cached_bytes;    /**< Bytes of cached meshes and masks, in GPU and CPU memory. */
    uint64_t reserved[8];   /**< Always zero. */
} octo_gl_stats;

/** Makes a picker in the current context. Destroy it before the scene and the context. */
OCTO_API octo_status octo_gl_picker_create(octo_scene *scene, const octo_gl_picker_desc *desc, octo_gl_picker **picker);

/**
 * Cancels every batch and destroys the picker. From a callback, this is deferred until the callback returns. NULL is
 * allowed.
 */
OCTO_API void octo_gl_picker_destroy(octo_gl_picker *picker);

/**
 * Draws the scene as it is now, and starts the read-back. The hits describe this moment however late they come, so they
 * may name objects that have since been destroyed. `ticket` may be NULL if there is a callback.
 */
OCTO_API octo_status octo_gl_picker_submit(octo_gl_picker *picker, const octo_gl_batch_desc *desc, octo_ticket *ticket);

/**
 * Call this once a frame. It calls the callbacks of the batches that the GPU has finished, oldest first. It never
 * waits. A callback may change the scene, submit, poll and cancel; what it submits waits for the next call. From a
 * callback, this returns #OCTO_ERROR_IN_CALLBACK.
 */
OCTO_API octo_status octo_gl_picker_process(octo_gl_picker *picker);

/** Stalls until the GPU has finished a batch, so that the next poll or process delivers it. */
OCTO_API octo_status octo_gl_picker_wait(octo_gl_picker *picker, octo_ticket ticket);

/**
 * Checks whether a batch is finished, without waiting. If so, `ready` becomes true, the hits are written and the ticket
 * becomes invalid. `count` (may be NULL) receives their number, also with #OCTO_ERROR_BUFFER_TOO_SMALL.
 */
OCTO_API octo_status octo_gl_picker_poll(octo_gl_picker *picker, octo_ticket ticket, octo_hit *hits, size_t capacity,
                                         size_t *count, bool *ready);

/** Drops a batch, finished or not. Its callback is never called. */
OCTO_API octo_status octo_gl_picker_cancel(octo_gl_picker *picker, octo_ticket ticket);

/**
 * Links a vertex shader for a drawer; the app deletes the program. The source has no version line, and its `main`
 * ends by calling `void octo_emit(vec3 position, uint index, vec2 uv)` with a position in the object's space.
 * On #OCTO_ERROR_GL_FAILED, `log` receives OpenGL's message. With a `log_size` of 0, it may be NULL.
 */
OCTO_API octo_status octo_gl_picker_create_program(octo_gl_picker *picker, const char *vertex_source, uint32_t *program,
                                                   char *log, size_t log_size);

/**
 * Makes the picker call `drawer` instead of drawing the object's mesh. The object need not have a mesh. `drawer` is
 * copied, and NULL removes it.
 */
OCTO_API octo_status octo_gl_picker_set_drawer(octo_gl_picker *picker, octo_object object,
                                               const octo_gl_drawer *drawer);

/**
 * Makes a manager pick with this picker, which serves one manager at a time. A manager gets its default picker back
 * when another manager or NULL is passed here, or when this picker is destroyed, and it must live until then. Call
 * octo_gl_picker_process() before each octo_manager_update(). Hover follows a frame late, and a press, release or wheel
 * waits for the GPU.
 */
OCTO_API octo_status octo_gl_picker_set_manager(octo_gl_picker *picker, octo_manager *manager);

/** Frees the picker's copies of meshes and masks, and its references to them. It remakes those that it needs. */
OCTO_API octo_status octo_gl_picker_clear_cache(octo_gl_picker *picker);

/** Reports on a picker. */
OCTO_API octo_status octo_gl_picker_get_stats(const octo_gl_picker *picker, octo_gl_stats *stats);

OCTO_END_DECLARATIONS

#endif
