/* Holds the picks to the pixels: the frame's own vertex shader and labels, drawn again in flat colours that are ids. */
#include "common/opengl.h"
#include "crowd/crowd.h"

typedef struct picture {
    int width, height;
    uint8_t (*pixels)[4]; /* The bottom row is first. */
} picture;

enum { LABEL_PART = 255 };

static uint32_t id_at(const picture *drawn, int x, int y)
{
    const uint8_t *pixel = drawn->pixels[(size_t)(drawn->height - 1 - y) * (size_t)drawn->width + (size_t)x];
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

static uint32_t id_of(const creature *owner, uint32_t part)
{
    return (uint32_t)owner->look.id << 8 | part;
}

static uint32_t picked_id(const crowd *self, float x, float y, uint32_t layers)
{
    octo_hit hit;
    const octo_pick_options options = {.layers = layers, .faces = OCTO_FACES_FRONT};
    must(octo_pick_screen(self->scene, &self->app->camera, x, y, &options, &hit));
    const octo_object parent = octo_object_parent(self->scene, hit.object);
    const creature *owner = octo_object_user_data(self->scene, parent ? parent : hit.object);
    return owner ? id_of(owner, parent ? LABEL_PART : hit.part) : 0;
}

/* A rasteriser rounds vertices to a grid, so it may put a pixel's centre on the other side of an edge that is near. */
static bool is_picked_nearby(const crowd *self, float x, float y, uint32_t layers, uint32_t id)
{
    const float reach = 1.0f / 64.0f;
    bool is_picked = false;
    for (int i = 0; i < 16 && !is_picked; i++) {
        const float angle = GLM_PIf * (float)i / 8.0f;
        is_picked = picked_id(self, x + reach * cosf(angle), y + reach * sinf(angle), layers) == id;
    }
    return is_picked;
}

/* The overlay blends the edges of labels, so only a pixel whose neighbours have its colour is sure to hold an id. */
static bool is_unblended(const picture *drawn, int x, int y)
{
    bool is_same = x > 0 && y > 0 && x + 1 < drawn->width && y + 1 < drawn->height;
    for (int i = 0; i < 9 && is_same; i++) {
        is_same = id_at(drawn, x + i % 3 - 1, y + i / 3 - 1) == id_at(drawn, x, y);
    }
    return is_same;
}

static void compare(const crowd *self, const picture *drawn, bool has_labels)
{
    glReadPixels(0, 0, drawn->width, drawn->height, GL_RGBA, GL_UNSIGNED_BYTE, drawn->pixels);
    const uint32_t layers = has_labels ? OCTO_ALL_LAYERS : CREATURE_LAYER;
    size_t covered = 0;
    size_t on_edges = 0;
    size_t wrong = 0;
    for (int y = 0; y < drawn->height; y++) {
        for (int x = 0; x < drawn->width; x++) {
            if (has_labels && !is_unblended(drawn, x, y)) {
                continue;
            }
            const uint32_t id = id_at(drawn, x, y);
            const float centre[2] = {(float)x + 0.5f, (float)y + 0.5f};
            covered += has_labels ? id % 256 == LABEL_PART : id > 0;
            if (picked_id(self, centre[0], centre[1], layers) != id) {
                ++*(is_picked_nearby(self, centre[0], centre[1], layers, id) ? &on_edges : &wrong);
            }
        }
    }
    demo_say(self->app, "checked %s: %zu pixels drawn, %zu differ on an edge, %zu differ elsewhere",
             has_labels ? "labels" : "limbs", covered, on_edges, wrong);
}

void check_picks(crowd *self)
{
    demo *app = self->app;
    picture drawn = {(int)app->camera.viewport.width, (int)app->camera.viewport.height, NULL};
    drawn.pixels = allocate((size_t)drawn.width * (size_t)drawn.height, sizeof *drawn.pixels);
    renderer_draw_ids(app->renderer, app->manager, &app->camera, &app->environment);
    compare(self, &drawn, false);

    placed_label labels[CROWD_SIZE];
    const size_t count = labels_place(self, labels);
    overlay_begin(app->overlay, app->camera.pixels_per_point);
    for (size_t i = 0; i < count; i++) {
        overlay_box(app->overlay, labels[i].box, 0.0f, rgb(id_of(labels[i].owner, LABEL_PART)));
    }
    overlay_draw(app->overlay, drawn.width, drawn.height);
    compare(self, &drawn, true);
    free(drawn.pixels);
}
