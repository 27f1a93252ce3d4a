#include "common/scenery.h"

#include <stb_image.h>

environment scenery_upright_studio(const octo_box *subject, bool is_z_up)
{
    const float radius = box_radius(subject);
    return (environment){
        .sun_direction = vec3_upright(xyz(-0.35f, 0.85f, 0.6f), is_z_up),
        .sun = rgb(0xe6dccd),
        .ambient = rgb(0xa9b2c6),
        .zenith = rgb(0x161b28),
        .horizon = rgb(0x202739),
        .floor = rgb(0x39425a),
        .is_z_up = is_z_up,
        .floor_height = subject->min[is_z_up ? 2 : 1] - 0.002f * radius,
        .grid_step = powf(10.0f, floorf(log10f(0.6f * radius))),
        .fog_start = radius,
        .fog_end = 9.0f * radius,
        .shadow_centre = box_centre(subject),
        .shadow_radius = 1.6f * radius,
    };
}

environment scenery_studio(const octo_box *subject)
{
    return scenery_upright_studio(subject, false);
}

octo_mesh *scenery_prism(uint32_t sides, float top_radius)
{
    LIST_OF(vec3s) corners = {0};
    LIST_OF(uint32_t) indices = {0};
    for (uint32_t i = 0; i < sides; i++) {
        const float angle = 2.0f * GLM_PIf * (float)i / (float)sides;
        list_add(&corners, xyz(sinf(angle), 0.0f, cosf(angle)));
        list_add(&corners, xyz(top_radius * sinf(angle), 1.0f, top_radius * cosf(angle)));
        const uint32_t here = 2 * i;
        const uint32_t next = 2 * ((i + 1) % sides);
        const uint32_t triangles[] = {here, next, next + 1, here, next + 1, here + 1, 1, here + 1, next + 1};
        const bool has_lid_slice = i > 0 && i + 1 < sides;
        const size_t count = top_radius > 0.0f ? 6u + 3u * has_lid_slice : 3u;
        for (size_t k = 0; k < count; k++) {
            list_add(&indices, triangles[k]);
        }
    }
    const octo_mesh_desc desc = {.positions = (const float *)corners.items,
                                 .vertex_count = corners.count,
                                 .indices = indices.items,
                                 .index_count = indices.count};
    octo_mesh *mesh = NULL;
    must(octo_mesh_create(&desc, &mesh));
    free(corners.items);
    free(indices.items);
    return mesh;
}

void scenery_paint_crate(renderer *painter, octo_mesh *box)
{
    surface crate = {.wrap_u = OCTO_WRAP_CLAMP, .wrap_v = OCTO_WRAP_CLAMP, .is_closed = true};
    uint8_t *pixels = stbi_load(DEMO_ASSETS "/crate.png", &crate.width, &crate.height, NULL, 4);
    if (!pixels) {
        (void)fprintf(stderr, "warning: %s: %s\n", DEMO_ASSETS "/crate.png", stbi_failure_reason());
    }
    crate.texture = pixels;
    renderer_add_mesh(painter, box, &crate);
    stbi_image_free(pixels);
}
