#include "scene/pick_proxy.h"

#include "scene/extras.h"
#include "scene/fast_path.h"
#include "scene/proxy_placement.h"
#include "shape/shape.h"

/* Lines and points are still drawn when they are squeezed onto a line. Surfaces are not. */
static bool has_collapsed(const octo_mesh *mesh, const octo_affine *world)
{
    octo_inverse unused;
    return mesh->ops->method == OCTO_PICK_TOLERANCE ? octo_affine_norm(world) == 0
                                                    : !octo_affine_invert_flat(world, &mesh->bounds, &unused);
}

/* Such a matrix may be large enough to overflow, and its local ray is rounded about equally on all three axes. */
static bool bound_ill_conditioned(const octo_mesh *mesh, const octo_affine *world, octo_box *box)
{
    const double size = octo_max_abs(octo_box_max_abs(&mesh->bounds)) * octo_affine_norm(world);
    return size <= FLT_MAX / 4 && octo_proxy_box(world, &mesh->bounds, (float)size, box) && !has_collapsed(mesh, world);
}

void octo_make_pick_proxy(const octo_object_data *data, const octo_affine *world, octo_pick_proxy *proxy, octo_box *box)
{
    *proxy = (octo_pick_proxy){0};
    if (!octo_is_findable(data) || !octo_affine_is_finite(world)) {
        return;
    }
    const bool is_well_conditioned = octo_set_proxy_inverse(proxy, world);
    octo_set_proxy_position(proxy, world);
    proxy->generation = data->generation;
    proxy->allows_fast_path = is_well_conditioned && octo_object_allows_fast_path(data);
    proxy->is_ill_conditioned = !is_well_conditioned;
    proxy->is_instance = data->instance != OCTO_NO_INDEX;

    const octo_mesh *mesh = octo_picked_mesh(data);
    const bool has_box =
        is_well_conditioned ? octo_proxy_box(world, &mesh->bounds, 0, box) : bound_ill_conditioned(mesh, world, box);
    const bool is_empty = data->settings.extras && octo_hides_all_parts(data->settings.extras->hidden_parts);
    proxy->mesh = has_box && !is_empty ? mesh : NULL;
}
