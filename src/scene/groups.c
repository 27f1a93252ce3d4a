#include "scene/groups.h"

#include "scene/billboard.h"
#include "scene/hierarchy.h"
#include "shape/shape.h"

/* A group that has been stretched too far from its reference takes its present matrix as the new one. */
static void place_group(octo_scene *scene, octo_slot group, bool is_new)
{
    octo_space *space = octo_space_of_group(&scene->spaces, group);
    const octo_affine world = octo_world_of(scene, group);
    if (is_new || !octo_place_space(space, &world, &space->placement)) {
        space->reference = world;
        if (!octo_place_space(space, &world, &space->placement)) {
            octo_close_space(&scene->spaces, group);
            octo_data_at(scene, group)->has_space = false;
        }
        const uint64_t revision = scene->revision; /* No pick could notice this. */
        octo_mark_stale(scene, group, OCTO_CHANGE_ANY);
        scene->revision = revision;
    }
    for (const octo_space *inner = space->first_inner; inner; inner = inner->next_sibling) {
        octo_mark_pending(scene, inner->group);
    }
    octo_stretch *largest = &scene->spaces.largest_stretch;
    largest->factor = octo_maxf(largest->factor, space->placement.stretch.factor);
    largest->unevenness = octo_maxf(largest->unevenness, space->placement.stretch.unevenness);
    space->has_moved = space->group == group && !octo_affine_equal(&world, &space->reference);
    octo_touch_space(&scene->spaces, space);
}

static bool can_have_space(const octo_scene *scene, octo_slot group)
{
    const octo_affine world = octo_world_of(scene, group);
    return octo_depth_of(scene, group) < OCTO_MAX_MEMBER_DEPTH && octo_affine_is_finite(&world) &&
           !octo_affine_is_flat(&world);
}

octo_status octo_update_groups(octo_scene *scene)
{
    /* The list grows as each group marks those within it. */
    for (size_t i = 0; i < scene->pending_count; i++) {
        const octo_slot slot = scene->pending[i];
        octo_object_data *data = octo_data_at(scene, slot);
        const bool is_new = data->is_alive && data->wants_space && can_have_space(scene, slot);
        if (is_new) {
            OCTO_TRY(octo_open_space(&scene->spaces, &scene->heap, slot));
            data->has_space = true;
        }
        data->wants_space = false;
        if (data->has_space) {
            place_group(scene, slot, is_new);
        }
    }
    return OCTO_OK;
}

/* The largest coordinate that a transform gives to the box from -reach to reach. */
static double magnitude_of(const octo_affine *transform, octo_dvec3 reach)
{
    return octo_max_abs(octo_add(octo_abs(octo_to_double(transform->origin)), octo_affine_extent(transform, reach)));
}

typedef struct member_bounds {
    octo_box box;
    float points; /* how far a billboard may reach beyond the box on screen */
} member_bounds;

/* The box of a member whose ancestors within the space, nearest first, are `chain`. */
static bool add_box(const octo_space *space, const octo_object_data *const *chain, size_t count, bool is_at_rest,
                    member_bounds *member)
{
    octo_affine worlds[OCTO_MAX_MEMBER_DEPTH];
    for (size_t i = count; i-- > 0;) {
        const octo_affine *above = i + 1 < count ? &worlds[i + 1] : &space->reference;
        worlds[i] = is_at_rest ? octo_child_world(above, chain[i]) : *octo_stored_world(chain[i]);
        if (!octo_affine_is_finite(&worlds[i])) {
            return false;
        }
    }
    /* Each level's matrix is rounded, which moves the mesh in proportion to the terms that place it. */
    const octo_box *bounds = &octo_picked_mesh(chain[0])->bounds;
    const double radius = octo_max_abs(octo_box_max_abs(bounds));
    octo_dvec3 reach = octo_box_max_abs(bounds);
    double terms = 0;
    for (size_t i = 0; i < count; i++) {
        terms += magnitude_of(&worlds[i], reach);
        if (terms > OCTO_MAX_COORDINATE || octo_max_abs(reach) > OCTO_MAX_COORDINATE) {
            return false;
        }
        const octo_dvec3 effect = is_at_rest ? (octo_dvec3){1, 1, 1} : octo_abs(octo_to_double(chain[i]->effect_scale));
        reach = octo_affine_extent(&chain[i]->local,
                                   (octo_dvec3){reach.x * effect.x, reach.y * effect.y, reach.z * effect.z});
        reach = octo_add(reach, octo_abs(octo_to_double(chain[i]->local.origin)));
    }
    octo_box own = octo_affine_box(&worlds[0], bounds);
    /* A world box turns with the world and not with the group, so it may reach this far in any direction. */
    const bool is_world_box = chain[0]->settings.precision == OCTO_PRECISION_WORLD_BOX && !octo_is_billboard(chain[0]);
    const double turning = is_world_box ? octo_max_abs(octo_box_half_size(&own)) : 0;
    const double margin = OCTO_MAX_SPACE_CONDITION *
                          (OCTO_RAY_SPREAD * radius * octo_affine_norm(&worlds[0]) + 0x1p-21 * terms + turning);
    if (octo_is_billboard(chain[0])) {
        const octo_extras *extras = chain[0]->settings.extras;
        const double points = octo_billboard_box(extras, &worlds[0], bounds, &own) + margin * extras->points_per_unit;
        member->points = (float)octo_clamp(points, member->points, FLT_MAX);
    }
    octo_box_pad(&own, (float)octo_min(margin, 2 * OCTO_MAX_COORDINATE));
    octo_box_add_box(&member->box, &own);
    return octo_box_is_in_range(&member->box);
}

static bool bound_member(const octo_scene *scene, octo_slot slot, member_bounds *member)
{
    const octo_object_data *chain[OCTO_MAX_MEMBER_DEPTH];
    const octo_space *space = octo_const_space_at(&scene->spaces, octo_data_at(scene, slot)->space);
    size_t count = 0;
    bool has_effect = false;
    do {
        chain[count] = octo_data_at(scene, slot);
        has_effect |= chain[count]->has_effect;
        slot = chain[count++]->parent;
    } while (slot != space->group);
    *member = (member_bounds){.box = octo_empty_box()};
    return add_box(space, chain, count, false, member) && (!has_effect || add_box(space, chain, count, true, member));
}

bool octo_member_box(const octo_scene *scene, octo_slot slot, octo_box *box)
{
    member_bounds member;
    const bool is_in_range = bound_member(scene, slot, &member);
    *box = member.box;
    return is_in_range;
}

float octo_member_reach_on_screen(const octo_scene *scene, octo_slot slot)
{
    member_bounds member;
    (void)bound_member(scene, slot, &member);
    return member.points;
}
