/* Finding the tile of one map, through the map's whole inverse transform. */
#include "geometry/checks.h"
#include "scene/hierarchy.h"
#include "shape/tile_map.h"

#include <float.h>

static octo_status open_map(octo_scene *scene, octo_object map, octo_tile_hit *hit, octo_object_data **data,
                            octo_affine *world, octo_inverse *inverse)
{
    if (!hit) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *hit = octo_no_tile();
    OCTO_TRY(octo_find_data(scene, map, data));
    OCTO_TRY(octo_check_tile_map((*data)->mesh));
    *world = octo_world_of(scene, octo_slot_of(map));
    return octo_affine_invert(world, inverse) ? OCTO_OK : OCTO_ERROR_SINGULAR_TRANSFORM;
}

octo_status octo_pick_tile_at(octo_scene *scene, octo_object map, const float point[3], octo_tile_hit *hit)
{
    octo_object_data *data = NULL;
    octo_affine world;
    octo_inverse inverse;
    OCTO_TRY(open_map(scene, map, hit, &data, &world, &inverse));
    OCTO_TRY(octo_check_floats(point, 3));
    *hit = octo_tile_at(data->mesh, octo_inverse_point(&inverse, &world, octo_to_double(point)));
    return OCTO_OK;
}

octo_status octo_pick_tile(octo_scene *scene, octo_object map, const octo_ray *ray, octo_tile_hit *hit)
{
    octo_object_data *data = NULL;
    octo_affine world;
    octo_inverse inverse;
    octo_ray unit;
    OCTO_TRY(open_map(scene, map, hit, &data, &world, &inverse));
    OCTO_TRY(octo_normalize_ray(ray, &unit));
    const octo_dvec3 origin = octo_inverse_point(&inverse, &world, octo_to_double(unit.origin));
    const octo_dvec3 direction = octo_inverse_direction(&inverse, octo_to_double(unit.direction));
    if (fabs(origin.z) >= FLT_MAX * fabs(direction.z)) {
        return OCTO_OK; /* The ray is parallel to the map, or nearly so. */
    }
    const float distance = (float)(-origin.z / direction.z);
    if (distance >= unit.min_distance && distance <= unit.max_distance) {
        *hit = octo_tile_at(data->mesh, octo_add_scaled(origin, direction, -origin.z / direction.z));
    }
    return OCTO_OK;
}
