/* The level that the editor opens with, and the samples on its palette. */
#include "editor/editor.h"

typedef enum kind { CRATE, PILLAR, TREE, BALL, KIND_COUNT } kind;

static const char *const names[KIND_COUNT] = {"crate", "pillar", "tree", "ball"};

/* Lifts a mesh until it stands on its origin, and narrows it towards the top by `taper`. */
static octo_mesh *stood_up(octo_mesh *centred, float taper)
{
    octo_mesh_info info;
    must(octo_mesh_get_info(centred, &info));
    vec3s *positions = allocate(info.vertex_count, sizeof *positions);
    for (size_t i = 0; i < info.vertex_count; i++) {
        const vec3s from = vec3_from(&info.positions[3 * i]);
        const float height = from.y - info.bounds.min[1];
        const float width = 1.0f - taper * height / (info.bounds.max[1] - info.bounds.min[1]);
        positions[i] = xyz(width * from.x, height, width * from.z);
    }
    octo_mesh *mesh = NULL;
    must(octo_mesh_refit(centred, positions[0].raw, info.vertex_count, 0, &mesh));
    free(positions);
    octo_mesh_release(centred);
    return mesh;
}

static octo_object add(const editor *self, octo_object_desc desc)
{
    octo_object object = OCTO_NONE;
    desc.is_pickable = desc.mesh != NULL;
    must(octo_object_create(self->scene, &desc, &object));
    return object;
}

static void build_ground(editor *self)
{
    static look yard = {.color = {0.33f, 0.39f, 0.47f, 1}};
    static look hill = {.color = {0.38f, 0.52f, 0.5f, 1}};
    static look stone = {.color = {0.66f, 0.69f, 0.76f, 1}, .gloss = 0.1f};
    static look tray = {.color = {0.2f, 0.23f, 0.32f, 1}, .gloss = 0.3f};
    octo_mesh *box = NULL;
    octo_mesh *dome = NULL;
    must(octo_mesh_create_box(NULL, &box));
    must(octo_mesh_create_sphere(&(octo_sphere_desc){.segments = 48, .rings = 32}, &dome));
    renderer_add_mesh(self->app->renderer, dome, &(surface){.is_smooth = true, .is_closed = true});
    const octo_object ground = self->ground;
    const float slope = 0.5f * atanf(0.5f);
    (void)add(self, (octo_object_desc){
                        box, ground, {1, -0.8f, 0}, .scale = {12, 1.6f, 9}, .user_data = &yard, .name = "yard"});
    (void)add(self,
              (octo_object_desc){
                  dome, ground, {4.3f, -0.05f, -1.8f}, .scale = {4.6f, 3, 4.6f}, .user_data = &hill, .name = "hill"});
    (void)add(self,
              (octo_object_desc){
                  box, ground, {-3, 0.6f, -2.9f}, .scale = {3, 1.2f, 2.4f}, .user_data = &stone, .name = "terrace"});
    (void)add(self, (octo_object_desc){box,
                                       ground,
                                       {-0.568f, 0.063f, -2.9f},
                                       {0, 0, -sinf(slope), cosf(slope)},
                                       {2.683f, 1.2f, 2.39f},
                                       .user_data = &stone,
                                       .name = "ramp"});
    (void)add(self, (octo_object_desc){
                        box, ground, {-6.8f, -0.9f, 0}, .scale = {2, 1.4f, 9}, .user_data = &tray, .name = "tray"});
    octo_mesh_release(box);
    octo_mesh_release(dome);
}

void level_build(editor *self)
{
    static look looks[KIND_COUNT] = {{.color = {0.8f, 0.6f, 0.4f, 1}, .gloss = 0.2f},
                                     {.color = {0.93f, 0.9f, 0.84f, 1}, .gloss = 0.3f},
                                     {.color = {0.16f, 0.55f, 0.42f, 1}, .gloss = 0.1f},
                                     {.color = {0.62f, 0.45f, 0.92f, 1}, .gloss = 0.8f}};
    static const struct {
        kind kind;
        float x, y, z;
    } placed[] = {{CRATE, 0, 0, 1.5f},          {CRATE, -2.5f, 0, 2},       {PILLAR, -3.8f, 1.2f, -3.3f},
                  {PILLAR, -2.3f, 1.2f, -3.3f}, {TREE, 4.3f, 1.42f, -1.8f}, {TREE, 5.8f, 0, 2.4f}};
    must(octo_scene_create(NULL, &self->scene));
    self->ground = add(self, (octo_object_desc){.name = "ground"});
    self->palette = add(self, (octo_object_desc){.name = "palette"});
    self->props = add(self, (octo_object_desc){.name = "props"});
    build_ground(self);

    octo_mesh *meshes[KIND_COUNT];
    must(octo_mesh_create_box(NULL, &meshes[CRATE]));
    must(octo_mesh_create_cylinder(&(octo_cylinder_desc){.radius = 0.36f, .height = 1.5f}, &meshes[PILLAR]));
    must(
        octo_mesh_create_cylinder(&(octo_cylinder_desc){.radius = 0.6f, .height = 1.6f, .segments = 9}, &meshes[TREE]));
    must(octo_mesh_create_sphere(NULL, &meshes[BALL]));
    for (size_t i = 0; i < KIND_COUNT; i++) {
        meshes[i] = stood_up(meshes[i], i == TREE ? 1.0f : 0.0f);
        renderer_add_mesh(self->app->renderer, meshes[i],
                          &(surface){.is_smooth = i == PILLAR || i == BALL, .is_closed = true});
        (void)add(self, (octo_object_desc){meshes[i],
                                           self->palette,
                                           {-6.8f, -0.2f, 2.2f * (float)i - 3.3f},
                                           .user_data = &looks[i],
                                           .name = names[i]});
    }
    for (size_t i = 0; i < COUNT_OF(placed); i++) {
        const kind which = placed[i].kind;
        (void)add(self, (octo_object_desc){meshes[which],
                                           self->props,
                                           {placed[i].x, placed[i].y, placed[i].z},
                                           .user_data = &looks[which],
                                           .name = names[which]});
    }
    for (size_t i = 0; i < KIND_COUNT; i++) {
        octo_mesh_release(meshes[i]);
    }
}
