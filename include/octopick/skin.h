/** @file
 * Skins and morph targets: meshes that are picked in the pose in which a vertex shader draws them.
 *
 * As in glTF, the morphs are added first, then linear blend skinning applies, and then the object's transform. Nothing
 * is skinned when a pose is set. Each query skins only the primitives that it reaches, in double precision, so it is
 * exact in any pose. The "mesh's space" of a hit's `local_point` and of a snap is that of the posed vertices.
 */
#ifndef OCTOPICK_SKIN_H
#define OCTOPICK_SKIN_H

#include <octopick/scene.h>

OCTO_BEGIN_DECLARATIONS

/** The most joints in one skin. */
#define OCTO_MAX_JOINTS 65536

/** The most joints that may be listed for one vertex. */
#define OCTO_MAX_INFLUENCES 32

/** The most morph targets in one skin. */
#define OCTO_MAX_MORPHS 4096

/**
 * The `skin` of an #octo_mesh_desc, for triangles, lines or points in any storage. Its arrays are packed, and are
 * always copied, even for a borrowed mesh. A vertex's weights are divided by their sum, and the joint of a zero weight
 * is ignored. octo_mesh_create() refuses:
 *
 * - a joint that is not below `joint_count`, with #OCTO_ERROR_BAD_INDEX;
 * - a weight or offset that is NaN or infinite, with #OCTO_ERROR_NOT_FINITE;
 * - a negative weight, a vertex whose weights are all zero, an offset past #OCTO_MAX_COORDINATE or a count past its
 *   limit, with #OCTO_ERROR_OUT_OF_RANGE;
 * - a skin that lacks an array that its other fields call for, with #OCTO_ERROR_NULL_ARGUMENT;
 * - a skin with neither joints nor morphs, or an array whose count is 0, with #OCTO_ERROR_BAD_COUNT;
 * - a skin on #OCTO_SHAPE_BOUNDS, with #OCTO_ERROR_UNSUPPORTED_OPTION. octo_mesh_refit() gives that for any skin.
 */
typedef struct octo_skin_desc {
    const uint16_t *joints;     /**< `influence_count` for each vertex. NULL: morphs only. */
    const float *weights;       /**< One for each of `joints`. */
    uint32_t influence_count;   /**< Up to #OCTO_MAX_INFLUENCES. 0: 4. */
    uint32_t joint_count;       /**< Up to #OCTO_MAX_JOINTS. */
    const float *morph_offsets; /**< For each target in turn: x, y, z for each vertex. May be NULL. */
    uint32_t morph_count;       /**< Up to #OCTO_MAX_MORPHS. */
    uint64_t reserved[8];       /**< Leave it zero. */
} octo_skin_desc;

/** Where a skin's joints are, and how much of each morph target is added. */
typedef struct octo_pose {
    /**
     * An affine matrix of 16 floats for each joint, as a vertex shader gets them: from the bind pose to the posed one,
     * in the object's space. They may scale, shear, mirror or collapse.
     */
    const float *joint_matrices;
    size_t joint_count;         /**< It must be the skin's. */
    const float *morph_weights; /**< One for each target, of either sign. */
    size_t morph_count;         /**< It must be the skin's. */
    uint64_t reserved[8];       /**< Leave it zero. */
} octo_pose;

/**
 * Copies a pose to an object whose mesh has a skin, or with NULL puts the object at rest. The cost is linear in the
 * joints and morphs. It allocates, from the scene's allocator, only for an object's first pose, or if something else
 * has retained the `posed_mesh` of its #octo_object_info.
 *
 * Every object starts at rest, instances too, and is at rest again when its mesh changes. A posed object's box, for
 * octo_object_get_world_bounds() and the box precisions, holds every posed vertex but need not touch them. Do not mark
 * it as deformed, since then only that box is tested.
 *
 * It refuses, and keeps the pose that the object had:
 *
 * - an object without a skin, with #OCTO_ERROR_WRONG_SHAPE;
 * - a count that is not the skin's, with #OCTO_ERROR_BAD_COUNT;
 * - NaN or infinity, with #OCTO_ERROR_NOT_FINITE, and a projective matrix, with #OCTO_ERROR_NOT_AFFINE;
 * - a matrix entry, a morphed vertex or the posed box past #OCTO_MAX_COORDINATE, with #OCTO_ERROR_OUT_OF_RANGE.
 */
OCTO_API octo_status octo_object_set_pose(octo_scene *scene, octo_object object, const octo_pose *pose);

OCTO_END_DECLARATIONS

#endif
