/* Lists the elements that have a point in a sphere. */
#include "query/common/element_list.h"
#include "query/common/raw_hit.h"
#include "query/proximity/proximity.h"

#include <octopick/proximity.h>

typedef struct sphere_selection {
    octo_proximity proximity; /* first, so that the callback can find the rest */
    octo_element_list list;
    size_t count_before; /* the candidate's elements */
} sphere_selection;

static bool wants_more_elements(const sphere_selection *selection)
{
    const octo_pick_options *options = selection->proximity.context.options;
    return selection->list.count == selection->count_before || !(options->any_hit || options->one_hit_per_object);
}

static void list_vertices_in_sphere(sphere_selection *selection, uint32_t number)
{
    const octo_proximity *proximity = &selection->proximity;
    const octo_mesh *mesh = proximity->candidate.proxy.mesh;
    octo_primitive primitive = {0};
    mesh->ops->get_primitive(mesh, number, &primitive);
    for (unsigned corner = 0; corner < mesh->corner_count && wants_more_elements(selection); corner++) {
        octo_shape_primitive vertex = {.corner_count = 1};
        for (int i = 0; i < 3; i++) {
            memcpy(vertex.corners.at[i], primitive.positions[corner], sizeof vertex.corners.at[i]);
        }
        octo_closest point;
        if (octo_closest_on_primitive(&proximity->sphere, &vertex, NULL, 0, &point) &&
            octo_round_distance(point.distance) <= proximity->max_distance) {
            octo_list_distinct(&selection->list, octo_make_element(&proximity->candidate, OCTO_ELEMENT_VERTEX,
                                                                   primitive.vertices[corner]));
        }
    }
}

/* A cap, like the inside of a solid, belongs to a part but to no primitive. */
static void list_point_in_sphere(octo_proximity *proximity, const octo_closest *point)
{
    sphere_selection *selection = (sphere_selection *)proximity;
    const octo_candidate *candidate = &proximity->candidate;
    const octo_element_kind kind = selection->list.kind;
    const uint32_t primitive = point->surface.primitive;
    const bool has_elements = octo_has_elements(candidate, kind);
    if (!has_elements) {
        octo_list_element(&selection->list, octo_make_element(candidate, OCTO_ELEMENT_OBJECT, 0));
    } else if (kind == OCTO_ELEMENT_PART) {
        octo_list_distinct(&selection->list,
                           octo_make_element(candidate, kind, octo_part_of(candidate->proxy.mesh, primitive)));
    } else if (!point->surface.is_cap && kind == OCTO_ELEMENT_PRIMITIVE) {
        octo_list_element(&selection->list, octo_make_element(candidate, kind, primitive));
    } else if (!point->surface.is_cap) {
        list_vertices_in_sphere(selection, primitive);
    }
    if (!has_elements || !wants_more_elements(selection)) {
        proximity->sphere.radius = -1;
    }
}

octo_status octo_select_in_sphere(octo_scene *scene, const octo_sphere_query *query, octo_element_id *elements,
                                  size_t capacity, size_t *count)
{
    sphere_selection selection;
    octo_proximity *proximity = &selection.proximity;
    OCTO_TRY(
        octo_element_list_begin(&selection.list, query ? query->kind : OCTO_ELEMENT_OBJECT, elements, capacity, count));
    OCTO_TRY(query ? octo_check_length(query->radius) : OCTO_ERROR_NULL_ARGUMENT);
    OCTO_TRY(octo_proximity_open(proximity, scene, query->centre, query->radius, query->options));
    proximity->on_point = list_point_in_sphere;
    proximity->fills_solids = query->fills_solids;
    proximity->may_repeat = query->kind == OCTO_ELEMENT_OBJECT;
    const double radius = octo_full_radius(proximity);
    while (!(selection.list.count > 0 && proximity->context.options->any_hit) &&
           octo_next_nearby(proximity, radius, radius)) {
        selection.count_before = selection.list.count;
        octo_search_nearby(proximity, radius);
        octo_end_distinct(&selection.list);
    }
    *count = selection.list.count;
    octo_proximity_close(proximity);
    return OCTO_OK;
}
