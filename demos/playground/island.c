#include "playground/island.h"

#include "common/scenery.h"

#include <stb_perlin.h>

enum { ROWS = 2 * ISLAND_RADIUS * 8 / 7, MOST_OBJECTS = 2 * (ROWS + 1) * (2 * ISLAND_RADIUS + 1) };

static const float row_spacing = 0.8660254f;
static const float column_radius = 0.56f; /* A little less than would close the gaps. */
static const float sea_level = 0.3f;

/* The ground up to some height, which shades from one colour to another on the way. */
typedef struct belt {
    const char *name;
    float top;
    uint32_t low, high;
    float forest; /* Its share of trees, where they are densest. */
} belt;

static const belt belts[] = {
    {"Sea", -0.9f, 0x14589e, 0x1b8fc4, 0.0f},  {"Lagoon", 0.0f, 0x1b8fc4, 0x86ead9, 0.0f},
    {"Sand", 0.75f, 0xfdeec2, 0xf3d79b, 0.0f}, {"Meadow", 4.6f, 0xa9d465, 0x4da35f, 0.5f},
    {"Rock", 9.0f, 0xa39590, 0xb9b0c4, 0.05f}, {"Snow", 30.0f, 0xf4f2ff, 0xffffff, 0.0f},
};

/* A round rise in the land, or a dip. */
typedef struct hill {
    float x, z, radius, height;
} hill;

static const hill hills[] = {
    {2, 1, 10.0f, 1.4f}, {-6.5f, 6.5f, 3.0f, 2.1f}, {-24, -22, 12, 5}, {-19, -60, 14, 17},  {27, -60, 12, 12},
    {25, -12, 10, 5},    {52, -40, 15, 6.5f},       {-20, 1, 7, 3.6f}, {-46, -42, 15, 7},   {-50, -6, 15, 8},
    {-36, 44, 18, 12},   {44, 36, 17, 11},          {6, 62, 14, 7},    {13, 7, 3.5f, 2.0f},
};

/* The middle of each, and its size. */
static const float clouds[][4] = {{-2, 21, -78, 1.0f}, {17, 16, -56, 0.7f}, {-36, 19, -66, 0.9f}, {52, 21, -52, 1.1f},
                                  {-64, 22, 20, 1.2f}, {10, 23, 70, 1.1f},  {68, 21, 14, 1.0f}};

typedef struct builder {
    octo_manager *manager;
    octo_mesh *column, *cone, *puff;
    look *looks;
    size_t count;
} builder;

/* From -1 to 1, and unrelated between neighbouring columns. */
static float jitter(float x, float z, float salt)
{
    return 2.0f * stb_perlin_noise3(7.31f * x, salt, 5.17f * z, 0, 0, 0);
}

/* Above the sea. */
static float elevation(float x, float z)
{
    float height = 0.0f;
    for (size_t i = 0; i < COUNT_OF(hills); i++) {
        const float away = hypotf(x - hills[i].x, z - hills[i].z) / hills[i].radius;
        height += hills[i].height * expf(-away * away);
    }
    const float roughness = stb_perlin_fbm_noise3(0.085f * x, 0.5f, 0.085f * z, 2.1f, 0.5f, 3);
    const float shore = glm_smoothstep((float)ISLAND_RADIUS, (float)ISLAND_RADIUS - 14.0f, hypotf(x, z));
    return shore * (height + roughness * (0.9f + 0.3f * height)) - 1.55f;
}

static void add(builder *self, octo_object_desc desc, look worn)
{
    self->looks[self->count] = worn;
    desc.user_data = &self->looks[self->count++];
    desc.is_static = true;
    octo_object object = OCTO_NONE;
    must(octo_object_create(octo_manager_scene(self->manager), &desc, &object));
    must(octo_hover_attach(self->manager, object, &(octo_hover_desc){.scale = 1.12f, .glow = {1.0f, 0.9f, 0.6f}}));
}

static void add_tree(builder *self, float x, float ground, float z)
{
    const float size = 1.0f + 0.3f * jitter(x, z, 3.5f);
    const bool is_in_blossom = jitter(x, z, 9.5f) > 0.85f;
    const color needles = color_mix(rgb(0x1d7361), rgb(0x4fa85f), 0.5f + 0.5f * jitter(x, z, 6.5f));
    const octo_object_desc desc = {
        .mesh = self->cone,
        .name = "Tree",
        .position = {x, ground, z},
        .scale = {0.46f * size, 1.45f * size, 0.46f * size},
    };
    add(self, desc, (look){.color = is_in_blossom ? rgb(0xf7a440) : needles});
}

static void add_column(builder *self, float x, float z)
{
    const float height = elevation(x, z);
    const belt *ground = belts;
    float bottom = -2.2f;
    for (; height > ground->top && ground + 1 < belts + COUNT_OF(belts); ground++) {
        bottom = ground->top;
    }
    const bool is_water = height <= 0.0f;
    const float shade = (height - bottom) / (ground->top - bottom) + (is_water ? 0.16f : 0.1f) * jitter(x, z, 1.5f);
    const float top = sea_level + (is_water ? 0.0f : 0.25f * ceilf(4.0f * height));
    const octo_object_desc desc = {
        .mesh = self->column,
        .name = ground->name,
        .position = {x, 0.0f, z},
        .scale = {column_radius, top, column_radius},
    };
    add(self, desc,
        (look){.color = color_mix(rgb(ground->low), rgb(ground->high), shade), .gloss = is_water ? 0.5f : 0.0f});

    const float density = ground->forest * (0.35f + 2.0f * stb_perlin_noise3(0.13f * x, 4.5f, 0.13f * z, 0, 0, 0));
    if (hypotf(x, z) > 8.0f && fabsf(jitter(x, z, 8.5f)) < density) {
        add_tree(self, x, top, z);
    }
}

static void add_cloud(builder *self, const float cloud[4])
{
    for (int i = -2; i <= 2; i++) {
        const float x = cloud[0] + 2.1f * cloud[3] * (float)i;
        const float size = cloud[3] * (5.2f - 1.2f * (float)abs(i) + 0.7f * jitter(x, cloud[2], 0.5f));
        const octo_object_desc desc = {
            .mesh = self->puff,
            .name = "Cloud",
            .position = {x, cloud[1] + 0.25f * size, cloud[2] + jitter(x, cloud[2], 1.5f)},
            .scale = {1.15f * size, 0.7f * size, size},
        };
        add(self, desc, (look){.color = {1.35f, 1.3f, 1.25f, 1.0f}}); /* Whiter than white, even in the shade. */
    }
}

look *island_build(octo_manager *manager, renderer *painter)
{
    builder self = {
        .manager = manager,
        .column = scenery_prism(6, 1.0f),
        .cone = scenery_prism(6, 0.0f),
        .looks = allocate(MOST_OBJECTS, sizeof(look)),
    };
    must(octo_mesh_create_sphere(&(octo_sphere_desc){.segments = 9, .rings = 6}, &self.puff));
    renderer_add_mesh(painter, self.column, &(surface){.is_closed = true});
    renderer_add_mesh(painter, self.cone, &(surface){.is_closed = true});
    for (int row = -ROWS / 2; row <= ROWS / 2; row++) {
        for (int column = -ISLAND_RADIUS; column <= ISLAND_RADIUS; column++) {
            const float x = (float)column + (row % 2 == 0 ? 0.0f : 0.5f);
            const float z = row_spacing * (float)row;
            if (hypotf(x, z) < (float)ISLAND_RADIUS) {
                add_column(&self, x, z);
            }
        }
    }
    for (size_t i = 0; i < COUNT_OF(clouds); i++) {
        add_cloud(&self, clouds[i]);
    }
    octo_mesh_release(self.puff);
    octo_mesh_release(self.column);
    octo_mesh_release(self.cone);
    return self.looks;
}

environment island_environment(void)
{
    return (environment){
        .sun_direction = xyz(-0.62f, 0.66f, 0.5f),
        .sun = rgb(0xfbe7c2),
        .ambient = rgb(0xb3bce2),
        .zenith = rgb(0x3c96f0),
        .horizon = rgb(0xd9eeff),
        .floor = rgb(0x1c8cd2),
        .floor_height = 0.0f,
        .fog_start = -14.0f,
        .fog_end = 170.0f,
        .shadow_centre = xyz(0.0f, 0.0f, -14.0f),
        .shadow_radius = 64.0f,
    };
}
