/* Making objects. All that can fail is done before the first is added. */
#include "geometry/checks.h"
#include "scene/hierarchy.h"
#include "scene/mesh_users.h"
#include "scene/name.h"

static bool has_transform_parts(const octo_object_desc *desc)
{
    return !octo_all_zero(desc->position, 3) || !octo_all_zero(desc->rotation, 4) || !octo_all_zero(desc->scale, 3);
}

static octo_status read_transform(const octo_object_desc *desc, octo_object_data *data)
{
    if (desc->matrix) {
        data->has_matrix = true;
        return has_transform_parts(desc) ? OCTO_ERROR_CONFLICTING_FIELDS
                                         : octo_affine_from_matrix(desc->matrix, &data->local);
    }
    if (!octo_all_finite(desc->position, 3) || !octo_all_finite(desc->rotation, 4) ||
        !octo_all_finite(desc->scale, 3)) {
        return OCTO_ERROR_NOT_FINITE;
    }
    memcpy(data->local.origin, desc->position, sizeof desc->position);
    if (!octo_all_zero(desc->rotation, 4)) {
        memcpy(data->rotation, desc->rotation, sizeof desc->rotation);
    }
    if (!octo_all_zero(desc->scale, 3)) {
        memcpy(data->scale, desc->scale, sizeof desc->scale);
    }
    octo_affine_compose(&data->local, data->rotation, data->scale);
    return OCTO_OK;
}

/* Checks a desc, and fills in the data of an object that is not linked to the scene yet. */
static octo_status read_desc(const octo_scene *scene, const octo_object_desc *desc, octo_object_data *data)
{
    octo_object_data *parent = NULL;
    OCTO_TRY(octo_find_data_or_root(scene, desc->parent, &parent));
    const uint32_t parent_depth = octo_depth_of(scene, octo_slot_of(desc->parent));
    if (parent_depth > OCTO_MAX_DEPTH) {
        return OCTO_ERROR_HIERARCHY_TOO_DEEP;
    }
    if ((unsigned)desc->precision > OCTO_PRECISION_TRIANGLES || (unsigned)desc->faces > OCTO_FACES_BOTH) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    *data = (octo_object_data){
        .is_alive = true,
        .is_pickable = desc->is_pickable,
        .is_static = desc->is_static,
        .is_hidden = desc->is_hidden,
        .layers = desc->layers == 0 ? 1 : desc->layers,
        .instance = OCTO_NO_INDEX,
        .depth = parent_depth + 1,
        .effect_scale = {1, 1, 1},
        .rotation = {0, 0, 0, 1},
        .scale = {1, 1, 1},
        .user_data = desc->user_data,
    };
    memset(&data->settings, 0, sizeof data->settings); /* the padding too, which the fast path's test reads */
    data->settings.priority = desc->priority;
    data->settings.precision = desc->precision;
    data->settings.faces = desc->faces;
    data->settings.is_deformed = desc->is_deformed;
    return read_transform(desc, data);
}

static octo_object add_object(octo_scene *scene, const octo_object_desc *desc, const octo_object_data *prototype)
{
    const octo_slot slot = octo_take_slot(scene);
    octo_object_data *data = octo_data_at(scene, slot);
    const uint32_t generation = data->generation + 1;
    const bool is_pending = data->is_pending;
    const uint8_t index = data->index;
    const uint32_t indexed_space = data->indexed_space;
    memcpy(data, prototype, sizeof *data);
    data->generation = scene->living[slot] = generation;
    data->is_pending = is_pending;
    data->index = index;
    data->indexed_space = indexed_space;
    data->serial = scene->next_serial++;
    data->settings.alpha_mask = octo_alpha_mask_retain(desc->alpha_mask);
    scene->object_count++;
    octo_attach(scene, slot, octo_slot_of(desc->parent));
    octo_mark_stale(scene, slot, OCTO_CHANGE_TRANSFORM);
    octo_assign_mesh(scene, slot, desc->mesh);
    return octo_make_handle(slot, generation);
}

octo_status octo_object_create(octo_scene *scene, const octo_object_desc *desc, octo_object *object)
{
    static const octo_object_desc defaults = {0};
    desc = desc ? desc : &defaults;
    octo_object_data prototype;
    OCTO_TRY(read_desc(scene, desc, &prototype));
    OCTO_TRY(octo_reserve_slots(scene, 1));
    OCTO_TRY(octo_reserve_mesh(scene, desc->mesh));
    OCTO_TRY(octo_copy_name(&scene->heap, desc->name, &prototype.name));
    const octo_object made = add_object(scene, desc, &prototype);
    if (object) {
        *object = made;
    }
    return OCTO_OK;
}

static void free_names(octo_heap *heap, char **names, size_t copied, size_t count)
{
    for (size_t i = 0; i < copied; i++) {
        octo_free_name(heap, names[i]);
    }
    octo_free(heap, names, count, sizeof *names);
}

/* Gives `count` copies of a name, or NULL if there is none. */
static octo_status copy_names(octo_heap *heap, const char *name, size_t count, char ***copies)
{
    if (!name) {
        return OCTO_OK;
    }
    char **names = octo_allocate(heap, count, sizeof *names);
    if (!names) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        if (octo_copy_name(heap, name, &names[i]) != OCTO_OK) {
            free_names(heap, names, i, count);
            return OCTO_ERROR_OUT_OF_MEMORY;
        }
    }
    *copies = names;
    return OCTO_OK;
}

static octo_status check_instances(const octo_object_desc *desc, const float *matrices, size_t count)
{
    if (!matrices && count > 0) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (desc->matrix || has_transform_parts(desc)) {
        return OCTO_ERROR_CONFLICTING_FIELDS;
    }
    if (count > OCTO_MAX_OBJECTS) {
        return OCTO_ERROR_TOO_MANY_OBJECTS;
    }
    for (size_t i = 0; i < count; i++) {
        octo_affine unused;
        OCTO_TRY(octo_affine_from_matrix(&matrices[16 * i], &unused));
    }
    return OCTO_OK;
}

octo_status octo_object_create_instances(octo_scene *scene, const octo_object_desc *desc, const float *matrices,
                                         size_t count, octo_object *objects)
{
    static const octo_object_desc defaults = {0};
    desc = desc ? desc : &defaults;
    octo_object_data prototype;
    char **names = NULL;
    OCTO_TRY(read_desc(scene, desc, &prototype));
    OCTO_TRY(check_instances(desc, matrices, count));
    OCTO_TRY(octo_reserve_slots(scene, count));
    OCTO_TRY(octo_reserve_mesh(scene, desc->mesh));
    OCTO_TRY(copy_names(&scene->heap, desc->name, count, &names));

    prototype.has_matrix = true;
    for (size_t i = 0; i < count; i++) {
        (void)octo_affine_from_matrix(&matrices[16 * i], &prototype.local);
        prototype.instance = (uint32_t)i;
        prototype.name = names ? names[i] : NULL;
        const octo_object made = add_object(scene, desc, &prototype);
        if (objects) {
            objects[i] = made;
        }
    }
    free_names(&scene->heap, names, 0, count);
    return OCTO_OK;
}
