#include "hello/cube.h"

static void report(octo_event *event, void *user)
{
    cube_world *world = user;
    world->is_painted ^= event->type == OCTO_EVENT_CLICK;
    const float *point = event->hit.point;
    printf("%s Cube", octo_event_type_name(event->type));
    if (event->type == OCTO_EVENT_CLICK) {
        printf(" at %.2f %.2f %.2f", point[0], point[1], point[2]);
    }
    (void)putchar('\n');
}

void cube_open(cube_world *world)
{
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    *world = (cube_world){.yaw = 0.6f};
    octo_mesh *box = NULL;
    must(octo_scene_create(NULL, &world->scene));
    must(octo_mesh_create_box(NULL, &box));
    must(octo_object_create(world->scene, &(octo_object_desc){.mesh = box, .is_pickable = true}, &world->cube));
    octo_mesh_release(box);

    must(octo_manager_create(world->scene, &(octo_manager_desc){.edition = 2}, &world->manager));
    must(octo_hover_attach(world->manager, world->cube, NULL));
    must(octo_draggable_attach(world->manager, world->cube, NULL));
    const octo_event_type types[] = {OCTO_EVENT_ENTER, OCTO_EVENT_LEAVE, OCTO_EVENT_CLICK, OCTO_EVENT_DRAG_START,
                                     OCTO_EVENT_DRAG_END};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        must(octo_manager_on(world->manager, world->cube, types[i], report, world));
    }
}

void cube_close(cube_world *world)
{
    octo_manager_destroy(world->manager);
    octo_scene_destroy(world->scene);
}

static vec3s eye_of(const cube_world *world)
{
    return xyz(4.0f * sinf(world->yaw), 2.0f, 4.0f * cosf(world->yaw));
}

void cube_aim(cube_world *world)
{
    if (world->camera.viewport.width < 1.0f || world->camera.viewport.height < 1.0f) {
        return; /* The window is minimised. */
    }
    const float target[3] = {0};
    must(octo_camera_look_at(&world->camera, eye_of(world).raw, target, xyz(0, 1, 0).raw));
    must(octo_camera_perspective(&world->camera, 0.7f, 0.1f, 100.0f));
    /* Put your renderer's own matrices above, and this will say why if they would pick nothing. */
    const char *problem = octo_camera_diagnose(&world->camera, target);
    if (problem) {
        die("%s", problem);
    }
    must(octo_manager_set_camera(world->manager, &world->camera));
}

size_t cube_faces(const cube_world *world, cube_face faces[3])
{
    static const float shades[3] = {0.6f, 1.0f, 0.8f};
    static const float around[4][2] = {{-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {-0.5f, 0.5f}};
    float values[16];
    must(octo_object_get_world_matrix(world->scene, world->cube, values));
    const mat4s matrix = mat4_from(values);
    const vec3s eye = glms_mat4_mulv3(glms_mat4_inv(matrix), eye_of(world), 1.0f);
    const bool is_hovered = octo_manager_is_hovered(world->manager, world->cube);
    const color paint =
        color_mix(rgb(world->is_painted ? 0xffc233 : 0x4d9be6), rgb(0xffffff), is_hovered ? 0.3f : 0.0f);

    size_t count = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        if (fabsf(eye.raw[axis]) <= 0.5f) {
            continue;
        }
        cube_face *face = &faces[count++];
        face->fill = color_mix(rgb(0x000000), paint, shades[axis]);
        for (size_t i = 0; i < 4; i++) {
            vec3s corner;
            corner.raw[axis] = copysignf(0.5f, eye.raw[axis]);
            corner.raw[(axis + 1) % 3] = around[i][0];
            corner.raw[(axis + 2) % 3] = around[i][1];
            face->corners[i] = glms_mat4_mulv3(matrix, corner, 1.0f);
        }
    }
    return count;
}
