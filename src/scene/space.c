#include "scene/space.h"

#include "base/result.h"

/* Within this change of scale, no box or ray of a space can overflow or underflow. */
#define MAX_SCALE 0x1p10

static void init_space(octo_spaces *spaces, octo_space *space, size_t number, octo_slot group)
{
    *space = (octo_space){.number = (uint32_t)number, .group = group};
    for (size_t kind = 0; kind < OCTO_INDEX_COUNT; kind++) {
        space->indexes[kind].pool = &spaces->object_pool;
    }
}

static void free_indexes(octo_space *space, octo_heap *heap)
{
    for (size_t kind = 0; kind < OCTO_INDEX_COUNT; kind++) {
        octo_octree_free(&space->indexes[kind], heap);
    }
}

void octo_spaces_init(octo_spaces *spaces)
{
    *spaces = (octo_spaces){.count = 1, .index.pool = &spaces->index_pool, .min_members = OCTO_MIN_MEMBERS};
    init_space(spaces, &spaces->world, OCTO_WORLD_SPACE, OCTO_ROOT_SLOT);
}

void octo_spaces_free(octo_spaces *spaces, octo_heap *heap)
{
    for (size_t number = 1; number < spaces->count; number++) {
        if (spaces->by_number[number]) {
            octo_free_space(spaces, heap, spaces->by_number[number]);
        }
    }
    free_indexes(&spaces->world, heap);
    octo_free(heap, spaces->by_number, spaces->capacity, sizeof(octo_space *));
    octo_map_free(&spaces->by_group, heap);
    octo_octree_free(&spaces->index, heap);
    octo_pool_free(&spaces->index_pool, heap);
    octo_pool_free(&spaces->object_pool, heap);
}

octo_status octo_open_space(octo_spaces *spaces, octo_heap *heap, octo_slot group)
{
    size_t number = 1;
    while (number < spaces->count && spaces->by_number[number]) {
        number++;
    }
    OCTO_TRY(octo_reserve(heap, &spaces->by_number, &spaces->capacity, number + 1, sizeof(octo_space *)));
    OCTO_TRY(octo_pool_reserve_items(&spaces->index_pool, heap, number + 1));
    OCTO_TRY(octo_map_reserve(&spaces->by_group, heap));
    octo_space *space = octo_allocate(heap, 1, sizeof *space);
    if (!space) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    init_space(spaces, space, number, group);
    spaces->by_number[number] = space;
    spaces->count += number == spaces->count;
    octo_map_add(&spaces->by_group, group, space->number);
    return OCTO_OK;
}

void octo_nest_space(octo_space *space, octo_space *outer)
{
    if (space->outer) {
        *(space->previous_sibling ? &space->previous_sibling->next_sibling : &space->outer->first_inner) =
            space->next_sibling;
    }
    if (space->next_sibling) {
        space->next_sibling->previous_sibling = space->previous_sibling;
    }
    space->outer = outer;
    space->previous_sibling = NULL;
    space->next_sibling = outer ? outer->first_inner : NULL;
    if (space->next_sibling) {
        space->next_sibling->previous_sibling = space;
    }
    if (outer) {
        outer->first_inner = space;
    }
}

const octo_space *octo_next_space_within(const octo_space *root, const octo_space *space)
{
    if (space->first_inner) {
        return space->first_inner;
    }
    while (space != root && !space->next_sibling) {
        space = space->outer;
    }
    return space != root ? space->next_sibling : NULL;
}

void octo_close_space(octo_spaces *spaces, octo_slot group)
{
    octo_space *space = octo_space_of_group(spaces, group);
    octo_map_remove(&spaces->by_group, group);
    space->group = OCTO_ROOT_SLOT;
    octo_nest_space(space, NULL);
    octo_touch_space(spaces, space);
}

void octo_free_space(octo_spaces *spaces, octo_heap *heap, octo_space *space)
{
    spaces->by_number[space->number] = NULL;
    free_indexes(space, heap);
    octo_free(heap, space, 1, sizeof *space);
}

/* Gershgorin's bound on the 2-norm of a matrix, which is tight if its rows are at right angles. */
static double spectral_norm_bound(const octo_dvec3 *rows)
{
    double largest = 0;
    for (int i = 0; i < 3; i++) {
        largest = octo_max(largest, fabs(octo_dot(rows[i], rows[0])) + fabs(octo_dot(rows[i], rows[1])) +
                                        fabs(octo_dot(rows[i], rows[2])));
    }
    return sqrt(largest) * (1 + 0x1p-20);
}

octo_stretch octo_stretch_of(const octo_affine *transform, const octo_inverse *inverse)
{
    const float(*axes)[3] = transform->axes;
    const double factor = spectral_norm_bound(
        (const octo_dvec3[]){octo_to_double(axes[0]), octo_to_double(axes[1]), octo_to_double(axes[2])});
    return (octo_stretch){(float)factor, (float)(factor * spectral_norm_bound(inverse->rows) - 1)};
}

bool octo_place_space(const octo_space *space, const octo_affine *world, octo_placement *placement)
{
    octo_inverse from_reference;
    if (!octo_affine_is_finite(world) || octo_affine_is_flat(&space->reference) ||
        !octo_affine_invert(&space->reference, &from_reference)) {
        return false;
    }
    static const octo_dvec3 units[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    octo_affine *to_world = &placement->to_world;
    for (int axis = 0; axis < 3; axis++) {
        const octo_dvec3 image = octo_affine_direction(world, octo_inverse_direction(&from_reference, units[axis]));
        if (octo_max_abs(image) > MAX_SCALE || octo_max_abs(image) < 1 / MAX_SCALE) {
            return false;
        }
        octo_to_float(image, to_world->axes[axis]);
    }
    const octo_dvec3 shift = octo_sub(octo_to_double(world->origin),
                                      octo_affine_direction(to_world, octo_to_double(space->reference.origin)));
    if (octo_max_abs(shift) > OCTO_MAX_COORDINATE || !octo_affine_invert(to_world, &placement->from_world)) {
        return false;
    }
    octo_to_float(shift, to_world->origin);
    /* Each level of a member's chain of matrices rounds the shift once, and so do the placement and the proxy. */
    placement->margin = (float)(0x1p-24 * (OCTO_MAX_MEMBER_DEPTH + 8) * octo_max_abs(shift));
    if (octo_affine_norm(to_world) * octo_inverse_norm(&placement->from_world) > OCTO_MAX_SPACE_CONDITION) {
        return false;
    }
    placement->stretch = octo_stretch_of(to_world, &placement->from_world);
    return true;
}

octo_box octo_placed_box(const octo_placement *placement, const octo_box *box)
{
    octo_box placed = octo_affine_box(&placement->to_world, box);
    octo_box_pad(&placed, placement->margin);
    for (int axis = 0; axis < 3; axis++) {
        placed.min[axis] = (float)octo_clamp(placed.min[axis], -OCTO_MAX_COORDINATE, OCTO_MAX_COORDINATE);
        placed.max[axis] = (float)octo_clamp(placed.max[axis], -OCTO_MAX_COORDINATE, OCTO_MAX_COORDINATE);
    }
    return placed;
}
