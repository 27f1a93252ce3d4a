#include "scene/target.h"

#include "scene/mesh.h"

/* A rotation with any scale has at most 3. OCTO_RAY_SPREAD allows for 9 rounding errors times this, and more. */
#define WORST_CONDITION 4.0

#define LARGEST_RATE 0x1p40

/* Whether the rounding errors of a float inverse stay small when they are carried back to the world (Skeel, 1979). */
static bool is_well_conditioned(const octo_affine *world, const octo_inverse *inverse)
{
    const octo_vector ones = {1, 1, 1};
    const octo_vector sums = {octo_dot(octo_abs(inverse->rows[0]), ones), octo_dot(octo_abs(inverse->rows[1]), ones),
                              octo_dot(octo_abs(inverse->rows[2]), ones)};
    return octo_largest(octo_affine_extent(world, sums)) <= WORST_CONDITION && octo_largest(sums) < LARGEST_RATE &&
           octo_min(octo_min(sums.x, sums.y), sums.z) > 1 / LARGEST_RATE;
}

static bool is_plain(const octo_record *record)
{
    const bool has_all_triangles =
        record->mesh->shape == OCTO_SHAPE_TRIANGLES && !record->is_deformed &&
        (record->precision == OCTO_PRECISION_BEST || record->precision == OCTO_PRECISION_TRIANGLES);
    const bool has_both_faces = record->faces == OCTO_FACES_DEFAULT || record->faces == OCTO_FACES_BOTH;
    return has_all_triangles && has_both_faces && !record->alpha_mask && record->priority == 0 && !record->is_concealed;
}

/* Lines and points are still drawn when they are squeezed onto a line. Surfaces are not. */
static bool has_collapsed(const octo_mesh *mesh, const octo_affine *world)
{
    octo_inverse unused;
    return octo_mesh_is_thin(mesh) ? octo_largest(octo_affine_extent(world, (octo_vector){1, 1, 1})) == 0
                                   : !octo_affine_invert_flat(world, &mesh->bounds, &unused);
}

void octo_make_target(const octo_record *record, const octo_affine *world, octo_target *target, octo_box *box)
{
    if (!octo_record_is_findable(record)) {
        *target = (octo_target){0};
        return;
    }
    octo_inverse inverse;
    const bool is_delicate = !octo_affine_invert(world, &inverse) || !is_well_conditioned(world, &inverse);
    *target = (octo_target){
        .axes = {{[3] = world->origin[0]}, {[3] = world->origin[1]}, {[3] = world->origin[2]}},
        .generation = record->generation,
        .is_plain = !is_delicate && is_plain(record),
        .is_delicate = is_delicate,
        .is_instance = record->instance != OCTO_NO_INDEX,
    };
    for (int row = 0; row < 3 && !is_delicate; row++) {
        target->axes[0][row] = (float)inverse.rows[row].x;
        target->axes[1][row] = (float)inverse.rows[row].y;
        target->axes[2][row] = (float)inverse.rows[row].z;
    }

    const octo_box *bounds = &record->mesh->bounds;
    octo_vector reach = octo_box_reach(bounds);
    if (is_delicate) {
        /* Its local ray is rounded about equally on all three axes. */
        reach = octo_scale((octo_vector){1, 1, 1}, octo_largest(reach));
    }
    const double size = octo_largest(octo_affine_extent(world, reach));
    *box = octo_affine_box(world, bounds);
    octo_box_pad(box, (float)(OCTO_RAY_SPREAD * size + 0x1p-22 * octo_largest(octo_widen(world->origin))));

    const bool is_collapsed = is_delicate && has_collapsed(record->mesh, world);
    target->mesh =
        !is_collapsed && octo_box_is_in_range(box) && octo_largest(octo_widen(world->origin)) <= OCTO_MAX_COORDINATE
            ? record->mesh
            : NULL;
}
