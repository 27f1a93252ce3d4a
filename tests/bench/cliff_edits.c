/* The edits of the cliff table. */
#include "cliff_stage.h"

#include <string.h>

/* An edit is paid for by the next refresh, so each includes one. */
static size_t refresh_after(stage *on, octo_status status)
{
    must(status);
    must(octo_scene_refresh(on->scene));
    return 1;
}

static size_t move(stage *on)
{
    float position[3];
    random_vector(&on->source, -on->work.side / 2, on->work.side / 2, position);
    return refresh_after(on, octo_object_set_position(on->scene, any_object(on), position));
}

static size_t turn(stage *on)
{
    float rotation[4];
    random_rotation(&on->source, rotation);
    return refresh_after(on, octo_object_set_rotation(on->scene, any_object(on), rotation));
}

static size_t scale_for_effect(stage *on)
{
    float scale[3];
    random_vector(&on->source, 1, 1.5f, scale);
    return refresh_after(on, octo_object_set_effect_scale(on->scene, any_object(on), scale));
}

static size_t create_and_destroy(stage *on)
{
    octo_object_desc desc = {.mesh = on->work.meshes[0], .parent = on->subassembly, .is_pickable = true};
    random_vector(&on->source, -on->work.side / 2, on->work.side / 2, desc.position);
    octo_object object = OCTO_NONE;
    (void)refresh_after(on, octo_object_create(on->scene, &desc, &object));
    return refresh_after(on, octo_object_destroy(on->scene, object));
}

static size_t reparent_and_return(stage *on, octo_object object)
{
    const octo_object parent = octo_object_parent(on->scene, object);
    (void)refresh_after(on, octo_object_set_parent(on->scene, object, on->anchor));
    return refresh_after(on, octo_object_set_parent(on->scene, object, parent));
}

static size_t reparent(stage *on)
{
    return reparent_and_return(on, any_object(on));
}

static size_t set_mesh(stage *on)
{
    octo_mesh *mesh = on->work.meshes[random_below(&on->source, on->work.mesh_count)];
    return refresh_after(on, octo_object_set_mesh(on->scene, any_object(on), mesh));
}

/* Each setting is changed, and then changed back. */
static size_t set_flags(stage *on)
{
    const octo_object object = any_object(on);
    for (int is_on = 0; is_on < 2; is_on++) {
        (void)refresh_after(on, octo_object_set_visible(on->scene, object, is_on));
        (void)refresh_after(on, octo_object_set_pickable(on->scene, object, is_on));
        (void)refresh_after(on, octo_object_set_static(on->scene, object, !is_on));
        (void)refresh_after(on, octo_object_set_deformed(on->scene, object, !is_on));
        (void)refresh_after(on, octo_object_set_layers(on->scene, object, is_on ? 1 : 2));
        (void)refresh_after(on, octo_object_set_priority(on->scene, object, !is_on));
        (void)refresh_after(on,
                            octo_object_set_faces(on->scene, object, is_on ? OCTO_FACES_DEFAULT : OCTO_FACES_FRONT));
        (void)refresh_after(
            on, octo_object_set_precision(on->scene, object, is_on ? OCTO_PRECISION_BEST : OCTO_PRECISION_WORLD_BOX));
    }
    return 16;
}

static size_t set_attachments(stage *on)
{
    const octo_object object = any_object(on);
    for (int is_on = 1; is_on >= 0; is_on--) {
        const octo_billboard billboard = {.facing = is_on ? OCTO_FACING_SCREEN : OCTO_FACING_FIXED};
        (void)refresh_after(on, octo_object_set_billboard(on->scene, object, &billboard));
        (void)refresh_after(on, octo_object_set_drawn_size(on->scene, object, (float)is_on));
        (void)refresh_after(on, octo_object_set_pick_margin(on->scene, object, (float)is_on));
        (void)refresh_after(on, octo_object_set_depth_bias(on->scene, object, (float)is_on));
        (void)refresh_after(on, octo_object_set_alpha_mask(on->scene, object, is_on ? on->mask : NULL));
        (void)refresh_after(on, octo_object_set_name(on->scene, object, is_on ? "Name" : NULL));
        (void)refresh_after(on, octo_object_set_user_data(on->scene, object, is_on ? on : NULL));
        (void)refresh_after(on, (is_on ? octo_object_hold_pickable : octo_object_release_pickable)(on->scene, object));
        (void)refresh_after(on, octo_object_set_part_visible(on->scene, on->figure, 0, !is_on));
    }
    return 18;
}

static size_t pose(stage *on)
{
    const float weight = random_between(&on->source, 0, 1);
    return refresh_after(
        on, octo_object_set_pose(on->scene, on->figure, &(octo_pose){.morph_weights = &weight, .morph_count = 1}));
}

static size_t set_transforms(stage *on)
{
    const octo_object object = any_object(on);
    octo_transform transform;
    float matrix[16];
    must(octo_object_get_transform(on->scene, object, &transform));
    must(octo_object_get_matrix(on->scene, object, matrix));
    transform.position[0] += 1;
    return refresh_after(on, octo_object_set_transform(on->scene, object, &transform)) +
           refresh_after(on, octo_object_set_scale(on->scene, object, (const float[]){1, 2, 1})) +
           refresh_after(on, octo_object_set_matrix(on->scene, object, matrix));
}

/* Fills the results with matrices that put the cast about where it began. */
static float *shake_cast(stage *on)
{
    float(*matrices)[16] = on->results;
    for (size_t i = 0; i < CAST; i++) {
        memcpy(matrices[i], on->work.placements[i].matrix, sizeof matrices[i]);
        matrices[i][12] += random_between(&on->source, -1, 1);
    }
    return on->results;
}

static size_t set_matrices(stage *on)
{
    return CAST * refresh_after(on, octo_object_set_matrices(on->scene, on->objects, CAST, shake_cast(on), 0));
}

/* The instances are the only users of their mesh. */
static size_t create_instances_and_replace_their_mesh(stage *on)
{
    octo_object_desc desc = {.is_pickable = true};
    must(octo_mesh_create_quad(NULL, &desc.mesh));
    must(octo_object_create(on->scene, &(octo_object_desc){.parent = on->subassembly}, &desc.parent));
    (void)refresh_after(on, octo_object_create_instances(on->scene, &desc, shake_cast(on), CAST, NULL));
    (void)refresh_after(on, octo_scene_replace_mesh(on->scene, desc.mesh, on->work.meshes[0]));
    octo_mesh_release(desc.mesh);
    return CAST * refresh_after(on, octo_object_destroy(on->scene, desc.parent));
}

static size_t place(stage *on, octo_object group)
{
    octo_transform transform;
    random_vector(&on->source, -1, 1, transform.position);
    random_vector(&on->source, -0.1f, 0.1f, transform.rotation);
    transform.rotation[3] = 1;
    random_vector(&on->source, 0.8f, 1.25f, transform.scale);
    return refresh_after(on, octo_object_set_transform(on->scene, group, &transform));
}

static size_t place_root(stage *on)
{
    return place(on, on->root);
}

static size_t place_subassembly(stage *on)
{
    return place(on, on->subassembly);
}

static size_t reparent_subassembly(stage *on)
{
    return reparent_and_return(on, on->subassembly);
}

static size_t reparent_root(stage *on)
{
    return on->work.count * reparent_and_return(on, on->root);
}

static size_t hide_root(stage *on)
{
    (void)refresh_after(on, octo_object_set_visible(on->scene, on->root, false));
    return on->work.count * refresh_after(on, octo_object_set_visible(on->scene, on->root, true));
}

static size_t lock_root(stage *on)
{
    (void)refresh_after(on, octo_object_set_hierarchy_pickable(on->scene, on->root, false));
    return on->work.count * refresh_after(on, octo_object_set_hierarchy_pickable(on->scene, on->root, true));
}

static size_t change_all_layers(stage *on)
{
    const uint32_t layers = 1 | (uint32_t)random_below(&on->source, 1000) << 8;
    for (size_t i = 0; i < on->work.count; i++) {
        must(octo_object_set_layers(on->scene, on->objects[i], layers));
    }
    return on->work.count * refresh_after(on, OCTO_OK);
}

static size_t update_static_octree(stage *on)
{
    const octo_object object = any_object(on);
    must(octo_object_set_static(on->scene, object, true));
    must(octo_scene_update_static_octree(on->scene));
    return refresh_after(on, octo_object_set_static(on->scene, object, false));
}

static void count_node(const octo_box *box, uint32_t depth, void *count)
{
    (void)box;
    (void)depth;
    ++*(size_t *)count;
}

static size_t visit_static_octree(stage *on)
{
    for (size_t i = 0; i < CAST; i++) {
        must(octo_object_set_static(on->scene, on->objects[i], true));
    }
    size_t nodes = 0;
    must(octo_scene_visit_static_octree(on->scene, count_node, &nodes));
    return nodes;
}

/* A manager's whole life, with a frame of hover and one of drag. */
static size_t drag(stage *on)
{
    const octo_object object = on->subassembly != OCTO_NONE ? on->subassembly : any_object(on);
    octo_driver mouse = {0};
    must(octo_manager_create(on->scene, &(octo_manager_desc){.edition = 2}, &mouse.manager));
    must(octo_manager_set_camera(mouse.manager, &on->camera));
    must(octo_manager_set_pick_options(mouse.manager, &on->options));
    must(octo_hover_attach(mouse.manager, object, NULL));
    must(octo_draggable_attach(mouse.manager, object, NULL));
    must(octo_driver_move(&mouse, on->pixel[0], on->pixel[1]));
    must(octo_driver_wait(&mouse, 1.0f / 60));
    must(octo_driver_down(&mouse, on->pixel[0], on->pixel[1]));
    must(octo_manager_start_drag(mouse.manager, object));
    for (int i = 1; i <= 16; i++) {
        must(octo_driver_move(&mouse, on->pixel[0] + (float)i, on->pixel[1]));
    }
    must(octo_manager_cancel_all(mouse.manager));
    octo_manager_destroy(mouse.manager);
    return refresh_after(on, OCTO_OK);
}

static size_t trim(stage *on)
{
    return on->work.count * refresh_after(on, octo_scene_trim(on->scene));
}

/* A member of nested groups is the hostile case for an edit. Those that scatter the objects come last. */
const named_call cliff_edits[] = {
    {"place-root", place_root, GROUPS, false},
    {"place-sub", place_subassembly, GROUP | NESTED, false},
    {"reparent-sub", reparent_subassembly, GROUP | NESTED, false},
    {"reparent-root", reparent_root, GROUP | NESTED, false},
    {"hide-root", hide_root, GROUP | NESTED, false},
    {"lock-root", lock_root, GROUP, false},
    {"all-layers", change_all_layers, CROWD | GROUP, false},
    {"turn", turn, CROWD | NESTED, false},
    {"transform", set_transforms, CROWD | NESTED, false},
    {"matrices", set_matrices, CROWD | NESTED, false},
    {"effect", scale_for_effect, CROWD | NESTED, false},
    {"pose", pose, CROWD | NESTED, false},
    {"reparent", reparent, CROWD | NESTED, false},
    {"set-mesh", set_mesh, CROWD | NESTED, false},
    {"set-flags", set_flags, CROWD | NESTED, false},
    {"attachments", set_attachments, CROWD | NESTED, false},
    {"static", update_static_octree, CROWD | NESTED, false},
    {"visit-octree", visit_static_octree, CROWD | NESTED, false},
    {"drag", drag, CROWD | NESTED, true},
    {"create", create_and_destroy, CROWD | NESTED, false},
    {"instances", create_instances_and_replace_their_mesh, CROWD | NESTED, false},
    {"move", move, CROWD | NESTED, false},
    {"trim", trim, CROWD | NESTED, false},
    {0},
};
