#include "scene/pick_proxy.h"

#include "scene/extras.h"
#include "scene/fast_path.h"
#include "shape/shape.h"

/* A rotation with any scale has at most 3. OCTO_RAY_SPREAD allows for 9 rounding errors times this, and more. */
#define WORST_CONDITION 4.0

#define LARGEST_RATE 0x1p40

/* Whether the rounding errors of a float inverse stay small when they are carried back to the world (Skeel, 1979). */
static bool is_well_conditioned(const octo_affine *world, const octo_inverse *inverse)
{
    const octo_dvec3 sums = octo_inverse_row_sums(inverse);
    return octo_max_abs(octo_affine_extent(world, sums)) <= WORST_CONDITION && octo_max_abs(sums) < LARGEST_RATE &&
           octo_min(octo_min(sums.x, sums.y), sums.z) > 1 / LARGEST_RATE;
}

/* Lines and points are still drawn when they are squeezed onto a line. Surfaces are not. */
static bool has_collapsed(const octo_mesh *mesh, const octo_affine *world)
{
    octo_inverse unused;
    return mesh->ops->method == OCTO_PICK_TOLERANCE ? octo_affine_norm(world) == 0
                                                    : !octo_affine_invert_flat(world, &mesh->bounds, &unused);
}

void octo_place_pick_proxy(const octo_object_data *data, const octo_affine *world, octo_pick_proxy *proxy,
                           octo_box *box)
{
    const bool is_ill_conditioned = proxy->is_ill_conditioned;
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        proxy->axes[axis][3] = world->origin[axis];
    }
    proxy->mesh = NULL;
    proxy->generation = data->generation;
    proxy->allows_fast_path = !is_ill_conditioned && octo_object_allows_fast_path(data);
    proxy->is_instance = data->instance != OCTO_NO_INDEX;

    const octo_mesh *mesh = octo_picked_mesh(data);
    const octo_box *bounds = &mesh->bounds;
    octo_dvec3 reach = octo_box_max_abs(bounds);
    if (is_ill_conditioned) {
        /* Its local ray is rounded about equally on all three axes. */
        reach = octo_scale((octo_dvec3){1, 1, 1}, octo_max_abs(reach));
    }
    const double size = octo_max_abs(octo_affine_extent(world, reach));
    const double offset = octo_max_abs(octo_to_double(world->origin));
    if (offset > OCTO_MAX_COORDINATE || size > FLT_MAX / 2) {
        return; /* It is out of range, and its box could overflow. */
    }
    *box = octo_affine_box(world, bounds);
    octo_box_pad(box, (float)(OCTO_RAY_SPREAD * size + 0x1p-22 * offset));

    const bool is_collapsed = is_ill_conditioned && has_collapsed(mesh, world);
    const bool is_empty = data->settings.extras && octo_hides_all_parts(data->settings.extras->hidden_parts);
    proxy->mesh = !is_collapsed && !is_empty && octo_box_is_in_range(box) ? mesh : NULL;
}

void octo_make_pick_proxy(const octo_object_data *data, const octo_affine *world, octo_pick_proxy *proxy, octo_box *box)
{
    *proxy = (octo_pick_proxy){0};
    if (!octo_is_findable(data) || !octo_affine_is_finite(world)) {
        return;
    }
    octo_inverse inverse;
    const bool is_ill_conditioned = !octo_affine_invert(world, &inverse) || !is_well_conditioned(world, &inverse);
    proxy->is_ill_conditioned = is_ill_conditioned;
    OCTO_UNROLLED
    for (int row = 0; row < 3 && !is_ill_conditioned; row++) {
        proxy->axes[0][row] = (float)inverse.rows[row].x;
        proxy->axes[1][row] = (float)inverse.rows[row].y;
        proxy->axes[2][row] = (float)inverse.rows[row].z;
    }
    octo_place_pick_proxy(data, world, proxy, box);
}
