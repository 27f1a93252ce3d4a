#include "support/oracle_object.h"

static bool lineage_allows(const octo_scene *scene, octo_object handle, const octo_pick_options *options)
{
    bool is_within_root = options->root == OCTO_NONE || options->root == handle;
    octo_object_info info;
    for (; octo_object_get_info(scene, handle, &info) == OCTO_OK; handle = info.parent) {
        if (handle == options->exclude || (info.is_hidden && !options->include_hidden)) {
            return false;
        }
        is_within_root |= handle == options->root && !options->root_only;
    }
    return is_within_root;
}

/* The norms of a matrix and of its cofactors, with its determinant, estimate its three singular values. */
static void measure_transform(oracle_object *object)
{
    const dvec axes[3] = {dvec_of(object->matrix), dvec_of(object->matrix + 4), dvec_of(object->matrix + 8)};
    double norm = 0;
    double cofactors = 0;
    for (int i = 0; i < 3; i++) {
        norm = hypot(norm, dvec_length(axes[i]));
        cofactors = hypot(cofactors, dvec_length(dvec_cross(axes[i], axes[(i + 1) % 3])));
    }
    const double determinant = dvec_dot(dvec_cross(axes[0], axes[1]), axes[2]);
    object->handedness = determinant < 0 ? -1 : 1;
    object->rank = 1;
    object->condition = 1;
    if (cofactors > 1e-5 * norm * norm) {
        object->rank = fabs(determinant) > 1e-5 * norm * cofactors ? 3 : 2;
        object->condition = object->rank == 3 ? norm * cofactors / fabs(determinant) : 3 * norm * norm / cofactors;
    }
}

static void choose_precision(const octo_pick_options *options, oracle_object *object)
{
    const octo_precision asked =
        options->precision != OCTO_PRECISION_BEST ? options->precision : object->info.precision;
    const bool is_testable = object->mesh.shape != OCTO_SHAPE_BOUNDS && !object->info.is_deformed;
    object->outcome = options->precision == OCTO_PRECISION_TRIANGLES && !is_testable ? OCTO_UNAVAILABLE : OCTO_HIT;
    object->precision = asked;
    if (asked == OCTO_PRECISION_BEST || asked == OCTO_PRECISION_TRIANGLES) {
        object->precision = is_testable ? OCTO_PRECISION_TRIANGLES : OCTO_PRECISION_ORIENTED_BOX;
    }
}

static dvec corner_of(dvec low, dvec high, int corner)
{
    return (dvec){corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y, corner & 4 ? high.z : low.z};
}

/* gcc 12 for arm64 crashes on a loop that reduces with fmin and fmax. */
static dvec least_of(dvec a, dvec b)
{
    return (dvec){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static dvec greatest_of(dvec a, dvec b)
{
    return (dvec){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

static void place_box(oracle_object *object)
{
    dvec low = {INFINITY, INFINITY, INFINITY};
    dvec high = {-INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < 8; i++) {
        const dvec local = corner_of(dvec_of(object->mesh.bounds.min), dvec_of(object->mesh.bounds.max), i);
        const dvec world = dvec_transform(object->matrix, local);
        low = least_of(low, world);
        high = greatest_of(high, world);
        object->box[i] = world;
    }
    for (int i = 0; i < 8 && object->precision == OCTO_PRECISION_WORLD_BOX; i++) {
        object->box[i] = corner_of(low, high, i);
    }
}

static bool has_visible_part(const oracle_object *object)
{
    for (uint32_t part = 0; part < object->mesh.part_count; part++) {
        if (octo_object_is_part_visible(object->scene, object->handle, part)) {
            return true;
        }
    }
    return object->mesh.part_count == 0;
}

bool oracle_read(octo_scene *scene, octo_object handle, const octo_pick_options *options, oracle_object *object)
{
    object->scene = scene;
    object->handle = handle;
    if (octo_object_get_info(scene, handle, &object->info) != OCTO_OK || !object->info.mesh) {
        return false;
    }
    object->info.mesh = object->info.posed_mesh;
    const uint32_t layers = object->info.layers;
    if (!(layers & (options->layers ? options->layers : OCTO_ALL_LAYERS)) || !octo_object_is_pickable(scene, handle) ||
        !lineage_allows(scene, handle, options) ||
        (options->object_filter && !options->object_filter(handle, options->filter_user))) {
        return false;
    }
    if (octo_mesh_get_info(object->info.mesh, &object->mesh) != OCTO_OK ||
        octo_object_get_world_matrix(scene, handle, object->matrix) != OCTO_OK) {
        return false;
    }
    object->is_sectioned = options->section_layers == 0 || (layers & options->section_layers);
    measure_transform(object);
    choose_precision(options, object);
    place_box(object);
    return has_visible_part(object);
}

bool oracle_turn_to(octo_scene *scene, const octo_camera *camera, oracle_object *object)
{
    if (octo_object_get_drawn_matrix(scene, object->handle, camera, object->matrix) != OCTO_OK) {
        return false;
    }
    measure_transform(object);
    place_box(object);
    return true;
}

size_t oracle_primitive_count(const oracle_object *object)
{
    return object->precision == OCTO_PRECISION_TRIANGLES ? object->mesh.primitive_count : BOX_TRIANGLES;
}

octo_primitive oracle_primitive(const oracle_object *object, size_t index, dvec corners[3])
{
    static const int box_triangles[BOX_TRIANGLES][3] = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6},
                                                        {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                                                        {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};
    octo_primitive primitive = {0};
    const bool is_box = object->precision != OCTO_PRECISION_TRIANGLES;
    if (!is_box) {
        octo_mesh_get_primitive(object->info.mesh, (uint32_t)index, &primitive);
    }
    for (int i = 0; i < 3; i++) {
        corners[i] = is_box ? object->box[box_triangles[index][i]]
                            : dvec_transform(object->matrix, dvec_of(primitive.positions[i]));
    }
    return primitive;
}

uint32_t oracle_part(const oracle_object *object, size_t index)
{
    uint32_t first = 0;
    uint32_t count = 0;
    for (uint32_t part = 0; octo_mesh_get_part(object->info.mesh, part, &first, &count) == OCTO_OK; part++) {
        if (index >= first && index - first < count) {
            return part;
        }
    }
    return OCTO_NO_INDEX;
}

bool oracle_is_hidden(const oracle_object *object, size_t index)
{
    const uint32_t part = oracle_part(object, index);
    return part != OCTO_NO_INDEX && !octo_object_is_part_visible(object->scene, object->handle, part);
}

bool oracle_has_uvs(const oracle_object *object)
{
    return object->mesh.uvs || object->mesh.shape == OCTO_SHAPE_HEIGHT_FIELD;
}

dvec oracle_blend_uvs(const octo_primitive *primitive, dvec weights)
{
    const float(*uvs)[2] = primitive->uvs;
    return dvec_blend((dvec[3]){{uvs[0][0], uvs[0][1], 0}, {uvs[1][0], uvs[1][1], 0}, {uvs[2][0], uvs[2][1], 0}},
                      weights);
}
