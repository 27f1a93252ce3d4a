/** @file
 * For a picker that rasterises an id buffer, in any graphics API: the rules and hits of the ray picks, so that the two
 * agree. The OpenGL pass of gl.h is built on these calls.
 */
#ifndef OCTOPICK_ID_BUFFER_H
#define OCTOPICK_ID_BUFFER_H

#include <octopick/camera.h>
#include <octopick/hit.h>

OCTO_BEGIN_DECLARATIONS

/** How a query's options and an object's own properties combine. */
typedef struct octo_pick_rules {
    bool takes_part;          /**< It is pickable and passes every filter. It need not have a mesh. */
    bool is_cut;              /**< The options have section planes, and they cut it. */
    octo_outcome outcome;     /**< Of a hit on it: #OCTO_HIT or #OCTO_UNAVAILABLE. */
    octo_precision precision; /**< What to draw. Never #OCTO_PRECISION_BEST. A box is solid. */
    octo_faces faces;         /**< Which sides of its triangles to draw. Never #OCTO_FACES_DEFAULT. */
    uint64_t order;           /**< Of two objects at the same depth, the one for which this is lower wins. */
    /**
     * Bit `n % 32` of word `n / 32` is set if part `n` is hidden, and so must not be drawn. NULL if none is. It is
     * valid until the scene next changes.
     */
    const uint32_t *hidden_parts;
    uint64_t reserved[6]; /**< Always zero. */
} octo_pick_rules;

/** Says how a pick with these options treats an object. `at_rest` gives #OCTO_ERROR_UNSUPPORTED_OPTION. */
OCTO_API octo_status octo_object_get_pick_rules(octo_scene *scene, octo_object object, const octo_pick_options *options,
                                                octo_pick_rules *rules);

/** Returns how near lines and points must pass to be picked, in pixels. Either argument may be NULL. */
OCTO_API float octo_pick_tolerance(const octo_pick_options *options, const octo_camera *camera);

/**
 * Gives a bound, in window points, on how far outside its geometry any object can be picked, by its drawn size or its
 * pick margin. Widen the area that you cull by this much. It is 0 for a scene that has never had either.
 */
OCTO_API octo_status octo_scene_get_pick_reach(octo_scene *scene, float *points);

/**
 * Fills in a hit as a ray pick would, given what an id buffer shows at a pixel. It needs no scene, so it can describe
 * a frame that was drawn some time ago, given the `posed_mesh` that it drew, retained. Set the hit's `precision`, its
 * `triangle` unless it is a box, and its `distance` from the depth buffer first. Its `outcome`, `object` and `instance`
 * are kept. (x, y) is the pixel's centre. The section planes are those that cut the object, and may be NULL if there
 * are none. An empty viewport gives #OCTO_ERROR_NO_RAY, and a primitive that the mesh lacks #OCTO_ERROR_BAD_INDEX.
 *
 * For a collider or a custom shape, set `is_back_face` too: the hit is the ray's first on a face of that side.
 * For a section cap, set `is_cap`, `part`, and `is_back_face` if the ray leaves by it. If the ray crosses no section
 * plane that way, the result is #OCTO_ERROR_CONFLICTING_FIELDS. For a billboard, `world_matrix` is its drawn matrix.
 */
OCTO_API octo_status octo_complete_hit(const octo_mesh *mesh, const float world_matrix[16], const octo_camera *camera,
                                       float x, float y, const octo_plane *section_planes, size_t section_plane_count,
                                       octo_hit *hit);

OCTO_END_DECLARATIONS

#endif
