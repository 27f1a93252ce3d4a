#include "playground/toys.h"

#include "common/parts.h"
#include "common/scenery.h"

typedef struct toy {
    const char *name;
    uint32_t color;
    float offset[3];
    float turns[3]; /* About x, y and z. */
    float scale[3];
} toy;

static const toy designs[TOY_COUNT] = {
    [TOY_RING] = {"Ring", 0xff3d63, {4.9f, 0.2f, 3.0f}, {1.25f, -0.75f, 0.0f}, {3.3f, 3.3f, 3.3f}},
    [TOY_BALL] = {"Ball", 0xffc233, {0.0f, 0.0f, 0.0f}, {0}, {2.6f, 2.6f, 2.6f}},
    [TOY_CRATE] = {"Crate", 0xffffff, {-4.7f, -0.1f, 3.4f}, {0.12f, -0.3f, 0.1f}, {3.1f, 3.1f, 3.1f}},
    [TOY_DRUM] = {"Drum", 0x27d3b4, {-2.2f, 3.0f, -0.5f}, {0.7f, 0.0f, 0.5f}, {1.9f, 1.5f, 1.9f}},
    [TOY_GEM] = {"Gem", 0xff8a3d, {1.8f, 3.4f, -0.5f}, {0.15f, 0.5f, -0.25f}, {1.8f, 2.4f, 1.8f}},
    [TOY_PEARL] = {"Pearl", 0xfff4f6, {0.6f, -2.5f, 8.2f}, {0}, {1.2f, 1.2f, 1.2f}},
};

static void report_move(const octo_drag *drag, void *user)
{
    const float *from = drag->start.position;
    const float *to = drag->current.position;
    demo_say(user, "moved %s from %.3f %.3f %.3f to %.3f %.3f %.3f",
             octo_object_name(octo_manager_scene(drag->manager), drag->object), from[0], from[1], from[2], to[0], to[1],
             to[2]);
}

static void make_playable(demo *app, octo_manager *manager, octo_object object, float hover_scale)
{
    must(octo_hover_attach(manager, object, &(octo_hover_desc){.scale = hover_scale, .glow = {1.0f, 0.9f, 0.6f}}));
    must(octo_draggable_attach(manager, object, &(octo_draggable_desc){.on_end = report_move, .user = app}));
}

static void build_meshes(renderer *painter, octo_mesh *meshes[TOY_COUNT])
{
    const octo_torus_desc ring = {.tube_radius = 0.19f, .segments = 72, .tube_segments = 36};
    must(octo_mesh_create_torus(&ring, &meshes[TOY_RING]));
    must(octo_mesh_create_sphere(&(octo_sphere_desc){.segments = 64, .rings = 32}, &meshes[TOY_BALL]));
    must(octo_mesh_create_cylinder(&(octo_cylinder_desc){.segments = 64}, &meshes[TOY_DRUM]));
    must(octo_mesh_create_sphere(&(octo_sphere_desc){.segments = 5, .rings = 2}, &meshes[TOY_GEM]));
    must(octo_mesh_create_box(NULL, &meshes[TOY_CRATE]));
    meshes[TOY_PEARL] = octo_mesh_retain(meshes[TOY_BALL]);
    const surface smooth = {.is_smooth = true, .is_closed = true};
    renderer_add_mesh(painter, meshes[TOY_RING], &smooth);
    renderer_add_mesh(painter, meshes[TOY_BALL], &smooth);
    renderer_add_mesh(painter, meshes[TOY_DRUM], &smooth);
    scenery_paint_crate(painter, meshes[TOY_CRATE]);
}

/* The ball, the pearl and the drum are picked as exact shapes, and their triangles are only drawn. */
static octo_mesh *collider_of(size_t number)
{
    octo_mesh *collider = NULL;
    if (number == TOY_BALL || number == TOY_PEARL || number == TOY_DRUM) {
        const octo_collider_desc desc = {.shape = number == TOY_DRUM ? OCTO_SHAPE_CYLINDER : OCTO_SHAPE_SPHERE};
        must(octo_mesh_create_collider(&desc, &collider));
    }
    return collider;
}

look *toys_add_shapes(demo *app, octo_manager *manager, octo_object toys[TOY_COUNT])
{
    look *looks = allocate(TOY_COUNT, sizeof *looks);
    octo_mesh *meshes[TOY_COUNT];
    build_meshes(app->renderer, meshes);
    for (size_t i = 0; i < TOY_COUNT; i++) {
        const toy *design = &designs[i];
        octo_mesh *collider = collider_of(i);
        looks[i] = (look){
            .color = rgb(design->color), .mesh = collider ? meshes[i] : NULL, .gloss = i == TOY_CRATE ? 0.1f : 0.8f};
        mat4s place = glms_translate_make(glms_vec3_add(TOYS_CENTRE, vec3_from(design->offset)));
        place = glms_scale(glms_mat4_mul(place, glms_euler_zyx(vec3_from(design->turns))), vec3_from(design->scale));
        const octo_object_desc desc = {.mesh = collider ? collider : meshes[i],
                                       .name = design->name,
                                       .matrix = (const float *)place.raw,
                                       .user_data = &looks[i]};
        must(octo_object_create(octo_manager_scene(manager), &desc, &toys[i]));
        make_playable(app, manager, toys[i], 1.15f);
        octo_mesh_release(collider);
        octo_mesh_release(meshes[i]); /* The object or the renderer holds it. */
    }
    return looks;
}

look *toys_add_model(demo *app, octo_manager *manager, const model *loaded)
{
    octo_scene *scene = octo_manager_scene(manager);
    const mat4s upright = glms_rotate_x(glms_mat4_identity(), loaded->asset->is_z_up ? -GLM_PI_2f : 0.0f);
    must(octo_object_set_matrix(scene, loaded->root, (const float *)upright.raw));
    octo_box bounds;
    must(octo_object_get_world_bounds(scene, loaded->root, &bounds));
    const float scale = box_radius(&bounds) > 0.0f ? 8.0f / box_radius(&bounds) : 1.0f;
    vec3s foot = box_centre(&bounds);
    foot.y = bounds.min[1];
    mat4s place = glms_rotate_y(glms_translate_make(xyz(0.0f, 2.2f, 0.0f)), -0.55f);
    place = glms_mat4_mul(glms_translate(glms_scale_uni(place, scale), glms_vec3_negate(foot)), upright);
    must(octo_object_set_matrix(scene, loaded->root, (const float *)place.raw));
    /* A part's origin may lie far outside it, so that growing would move it. It only glows. */
    for (size_t i = 0; i < loaded->part_count; i++) {
        make_playable(app, manager, loaded->parts[i], 1.0f);
    }
    parts_add_meshes(app->renderer, loaded);
    return parts_dress(scene, loaded);
}
