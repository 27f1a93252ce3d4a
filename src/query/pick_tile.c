/* Finding the tile of one map, through the map's whole inverse transform. */
#include "geometry/checks.h"
#include "scene/hierarchy.h"
#include "scene/tile_map.h"

static octo_status open_map(octo_scene *scene, octo_object map, octo_tile_hit *hit, octo_record **record,
                            octo_inverse *inverse)
{
    if (!hit) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *hit = octo_no_tile();
    OCTO_TRY(octo_find_record(scene, map, record));
    if (!(*record)->mesh || (*record)->mesh->shape != OCTO_SHAPE_TILE_MAP) {
        return OCTO_ERROR_NOT_A_TILE_MAP;
    }
    return octo_affine_invert(&octo_resolve(scene, octo_slot_of(map))->world, inverse) ? OCTO_OK
                                                                                       : OCTO_ERROR_SINGULAR_TRANSFORM;
}

octo_status octo_pick_tile_at(octo_scene *scene, octo_object map, const float point[3], octo_tile_hit *hit)
{
    octo_record *record = NULL;
    octo_inverse inverse;
    OCTO_TRY(open_map(scene, map, hit, &record, &inverse));
    OCTO_TRY(octo_check_floats(point, 3));
    *hit = octo_tile_at(record->mesh, octo_inverse_point(&inverse, &record->world, octo_widen(point)));
    return OCTO_OK;
}

octo_status octo_pick_tile(octo_scene *scene, octo_object map, const octo_ray *ray, octo_tile_hit *hit)
{
    octo_record *record = NULL;
    octo_inverse inverse;
    octo_ray unit;
    OCTO_TRY(open_map(scene, map, hit, &record, &inverse));
    OCTO_TRY(octo_normalize_ray(ray, &unit));
    const octo_vector origin = octo_inverse_point(&inverse, &record->world, octo_widen(unit.origin));
    const octo_vector direction = octo_inverse_direction(&inverse, octo_widen(unit.direction));
    const float distance = (float)(-origin.z / direction.z);
    if (distance >= unit.min_distance && distance <= unit.max_distance) {
        *hit = octo_tile_at(record->mesh, octo_advance(origin, direction, -origin.z / direction.z));
    }
    return OCTO_OK;
}
