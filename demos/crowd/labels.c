/* A label is a billboard of constant size, drawn where Octopick says that it is. */
#include "crowd/crowd.h"

enum { LABEL_WIDTH = 38, LABEL_HEIGHT = 16 };

void labels_add(crowd *self)
{
    octo_object_desc desc = {.position = {0.0f, 1.42f, 0.0f}, .is_pickable = true, .layers = LABEL_LAYER};
    desc.priority = 1; /* Labels are drawn over the creatures. */
    must(octo_mesh_create_quad(&(octo_quad_desc){.width = LABEL_WIDTH, .height = LABEL_HEIGHT}, &desc.mesh));
    for (creature *each = self->creatures; each < self->creatures + CROWD_SIZE; each++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%s's label", octo_object_name(self->scene, each->body));
        desc.name = name;
        desc.parent = each->body;
        must(octo_object_create(self->scene, &desc, &each->label));
        must(octo_object_set_billboard(self->scene, each->label,
                                       &(octo_billboard){.facing = OCTO_FACING_SCREEN, .points_per_unit = 1.0f}));
    }
    octo_mesh_release(desc.mesh);
}

static int farthest_first(const void *first, const void *second)
{
    const placed_label *a = first;
    const placed_label *b = second;
    return (a->depth < b->depth) - (a->depth > b->depth);
}

size_t labels_place(const crowd *self, placed_label labels[CROWD_SIZE])
{
    const demo *app = self->app;
    size_t count = 0;
    for (const creature *each = self->creatures; each < self->creatures + CROWD_SIZE; each++) {
        float drawn[16];
        must(octo_object_get_drawn_matrix(self->scene, each->label, &app->camera, drawn));
        const vec3s top_left =
            glms_mat4_mulv3(mat4_from(drawn), xyz(-0.5f * LABEL_WIDTH, 0.5f * LABEL_HEIGHT, 0.0f), 1.0f);
        float corner[2];
        if (demo_project(app, top_left.raw, corner)) {
            labels[count++] = (placed_label){each,
                                             {corner[0], corner[1], LABEL_WIDTH, LABEL_HEIGHT},
                                             -glms_mat4_mulv3(mat4_from(app->camera.view), top_left, 1.0f).z};
        }
    }
    qsort(labels, count, sizeof *labels, farthest_first);
    return count;
}
