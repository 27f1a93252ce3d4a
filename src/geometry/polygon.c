#include "geometry/polygon.h"

#include <string.h>

bool octo_polygon_clip(octo_polygon *polygon, const octo_half_space *space)
{
    double distances[OCTO_MAX_POLYGON_CORNERS];
    bool is_cut = false;
    for (size_t i = 0; i < polygon->count; i++) {
        distances[i] = octo_half_space_at(space, polygon->corners[i]);
        is_cut |= distances[i] < 0;
    }
    if (!is_cut) {
        return false;
    }
    octo_dvec3 kept[OCTO_MAX_POLYGON_CORNERS];
    size_t count = 0;
    for (size_t i = 0; i < polygon->count && count + 2 <= OCTO_MAX_POLYGON_CORNERS; i++) {
        const size_t next = (i + 1) % polygon->count;
        if (distances[i] >= 0) {
            kept[count++] = polygon->corners[i];
        }
        const bool is_edge = polygon->count != 2 || i == 0;
        if (is_edge && (distances[i] < 0) != (distances[next] < 0)) {
            kept[count++] =
                octo_lerp(polygon->corners[i], polygon->corners[next], distances[i] / (distances[i] - distances[next]));
        }
    }
    memcpy(polygon->corners, kept, count * sizeof *kept);
    polygon->count = count;
    return true;
}

void octo_box_face(const octo_box *box, const octo_affine *transform, size_t face, octo_polygon *polygon)
{
    static const unsigned corners[OCTO_BOX_FACES][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                                        {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    for (polygon->count = 0; polygon->count < 4; polygon->count++) {
        polygon->corners[polygon->count] =
            octo_affine_point(transform, octo_box_corner(box, corners[face][polygon->count]));
    }
}
