/* What a ray needs to know about an object, in one cache line. */
#ifndef OCTO_SCENE_PICK_PROXY_H
#define OCTO_SCENE_PICK_PROXY_H

#include "geometry/line.h"
#include "scene/object_data.h"

#include <stdalign.h>

/*
 * Taking a ray into an object's space in floats moves it by less than this share of the distance travelled plus the
 * object's size. The broadphase widens the ray by the first part and the object's box by the second.
 */
#define OCTO_RAY_SPREAD 0x1p-18f

typedef struct octo_pick_proxy {
    /* For each world axis: its image under the inverse (unset if is_ill_conditioned), then the position along it. */
    alignas(64) float axes[3][4];
    const octo_mesh *mesh; /* NULL if no query can find the object */
    uint32_t generation;
    bool allows_fast_path;
    bool is_ill_conditioned; /* too flat, sheared or extreme for floats to take a ray into its space */
    bool is_instance;
    bool is_member; /* of a group's space, so this proxy holds only while that has not moved */
} octo_pick_proxy;

static inline octo_inverse octo_proxy_inverse(const octo_pick_proxy *proxy)
{
    const float(*axes)[4] = proxy->axes;
    return (octo_inverse){{{axes[0][0], axes[1][0], axes[2][0]},
                           {axes[0][1], axes[1][1], axes[2][1]},
                           {axes[0][2], axes[1][2], axes[2][2]}}};
}

/* The position comes off first, so that an object far from the world's origin loses no precision. */
static inline void octo_proxy_ray_to_local(const octo_pick_proxy *proxy, const octo_ray *ray, octo_line *line)
{
    const float(*axes)[4] = proxy->axes;
    const float x = ray->origin[0] - axes[0][3];
    const float y = ray->origin[1] - axes[1][3];
    const float z = ray->origin[2] - axes[2][3];
    octo_line local;
    for (int i = 0; i < 4; i++) {
        local.origin[i] = axes[0][i] * x + axes[1][i] * y + axes[2][i] * z;
        local.direction[i] =
            axes[0][i] * ray->direction[0] + axes[1][i] * ray->direction[1] + axes[2][i] * ray->direction[2];
    }
    *line = local;
}

/* Makes the proxy of an up-to-date object whose world matrix is `world`, and gives its box for the broadphase. */
void octo_make_pick_proxy(const octo_object_data *data, const octo_affine *world, octo_pick_proxy *proxy,
                          octo_box *box);

#endif
