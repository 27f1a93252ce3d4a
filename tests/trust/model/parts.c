/* Steps that give an object a mesh with parts, and hide them. */
#include "trust/model/steps.h"

enum { MOST_PRIMITIVES = 40 };

static void corrupt_parts(call *step, octo_mesh_desc *desc, uint32_t *starts, size_t primitive_count)
{
    switch (should_corrupt(step) ? draw(step, 4) : 4) {
    case 0:
        starts[desc->part_count - 1] = (uint32_t)primitive_count;
        note_fault(step, true, OCTO_ERROR_BAD_INDEX);
        break;
    case 1:
        starts[desc->part_count - 1] = desc->part_count > 1 ? starts[desc->part_count - 2] : 1;
        note_fault(step, true, OCTO_ERROR_NOT_ASCENDING);
        break;
    case 2:
        desc->part_count = draw(step, 2) ? SIZE_MAX : primitive_count + 1;
        note_fault(step, true, OCTO_ERROR_BAD_COUNT);
        break;
    case 3:
        desc->part_starts = NULL;
        note_fault(step, true, OCTO_ERROR_NULL_ARGUMENT);
        break;
    default:
        break;
    }
}

void step_split(call *step)
{
    static const octo_shape shapes[] = {OCTO_SHAPE_POINTS, OCTO_SHAPE_LINES, OCTO_SHAPE_TRIANGLES};
    const size_t corners = draw(step, 2) ? 3 : 1 + draw(step, 2);
    const size_t primitive_count = 2 + draw(step, MOST_PRIMITIVES - 1);
    float positions[3 * MOST_PRIMITIVES][3];
    for (size_t i = 0; i < corners * primitive_count; i++) {
        random_vector(step->source, -1, 1, positions[i]);
    }
    uint32_t starts[MOST_PRIMITIVES] = {0};
    octo_mesh_desc desc = {positions[0],
                           corners * primitive_count,
                           .shape = shapes[corners - 1],
                           .allocator = &step->state->allocator,
                           .storage = (octo_storage)random_below(step->source, 2),
                           .part_starts = starts};
    for (uint32_t start = 0; start < primitive_count; start += 1 + (uint32_t)random_below(step->source, 9)) {
        starts[desc.part_count++] = start;
    }
    corrupt_parts(step, &desc, starts, primitive_count);
    octo_mesh *mesh = NULL;
    if (!succeeds(step, octo_mesh_create(&desc, &mesh))) {
        require(!mesh);
        return;
    }
    give_mesh(step, mesh);
}

static size_t part_count_of(const model_object *object)
{
    octo_mesh_info info = {0};
    (void)octo_mesh_get_info(object ? object->info.mesh : NULL, &info);
    return info.part_count;
}

static bool has_parts(const model_object *object)
{
    return part_count_of(object) > 0;
}

void step_hide_parts(call *step)
{
    octo_object handle = OCTO_NONE;
    const model_object *object = draw_object_preferring(step, has_parts, &handle);
    const uint32_t part = should_corrupt(step) || !has_parts(object) ? (uint32_t)part_count_of(object)
                                                                     : draw(step, part_count_of(object));
    note_fault(step, part >= part_count_of(object), OCTO_ERROR_BAD_INDEX);
    const bool was_visible = octo_object_is_part_visible(step->state->world.scene, handle, part);
    const bool visible = draw(step, 4) == 0;
    const bool is_set = succeeds(step, octo_object_set_part_visible(SCENE(step), handle, part, visible));
    require(octo_object_is_part_visible(step->state->world.scene, handle, part) == (is_set ? visible : was_visible));
}
