#include "crowd/octopus.h"

enum { INFLUENCES = 4, MOST_VERTICES = 1024, ARM_SIDES = 6, ARM_RINGS = 10 };

static const float arm_start = 0.12f, arm_length = 0.95f, arm_height = 0.36f;

typedef struct sculpture {
    vec3s positions[MOST_VERTICES];
    color colors[MOST_VERTICES];
    uint16_t joints[MOST_VERTICES][INFLUENCES];
    float weights[MOST_VERTICES][INFLUENCES];
    uint32_t indices[6 * MOST_VERTICES];
    uint32_t vertex_count, index_count;
} sculpture;

/* The vertex follows the head, until it is given other joints. */
static uint32_t add_vertex(sculpture *made, vec3s position, color paint)
{
    made->positions[made->vertex_count] = position;
    made->colors[made->vertex_count] = paint;
    made->weights[made->vertex_count][0] = 1.0f;
    return made->vertex_count++;
}

/* Joins the last `rings` rings of vertices into a tube. The first and the last must each lie at one point. */
static void add_tube(sculpture *made, uint32_t rings, uint32_t sides)
{
    const uint32_t first = made->vertex_count - rings * sides;
    for (uint32_t ring = 0; ring + 1 < rings; ring++) {
        for (uint32_t side = 0; side < sides; side++) {
            const uint32_t here = first + ring * sides + side;
            const uint32_t next = side + 1 < sides ? here + 1 : here - side;
            const uint32_t corners[2][3] = {{here, next, next + sides}, {here, next + sides, here + sides}};
            for (uint32_t half = ring == 0; half < (ring + 2 < rings ? 2 : 1); half++) {
                memcpy(&made->indices[made->index_count], corners[half], sizeof corners[half]);
                made->index_count += 3;
            }
        }
    }
}

static void add_ball(sculpture *made, vec3s centre, vec3s radii, uint32_t sides, color paint)
{
    const uint32_t rings = sides / 2 + 2;
    for (uint32_t ring = 0; ring < rings; ring++) {
        const float down = GLM_PIf * (float)ring / (float)(rings - 1);
        const float width = ring + 1 < rings ? sinf(down) : 0.0f;
        for (uint32_t side = 0; side < sides; side++) {
            const float around = 2.0f * GLM_PIf * (float)side / (float)sides;
            const vec3s unit = xyz(width * cosf(around), cosf(down), width * sinf(around));
            (void)add_vertex(made, glms_vec3_add(centre, glms_vec3_mul(unit, radii)), paint);
        }
    }
    add_tube(made, rings, sides);
}

static vec3s arm_direction(int arm)
{
    const float angle = 2.0f * GLM_PIf * ((float)arm + 0.5f) / ARMS;
    return xyz(sinf(angle), 0.0f, cosf(angle));
}

/* `along` runs from 0 at the body to 1 at the tip. */
static vec3s arm_point(int arm, float along)
{
    return vec3_along(xyz(0.0f, arm_height, 0.0f), arm_direction(arm), arm_start + arm_length * along);
}

/* Link 0 of an arm is the head. */
static uint16_t joint_of(int arm, int link)
{
    return (uint16_t)(link == 0 ? 0 : arm * ARM_JOINTS + link);
}

static void add_arm(sculpture *made, int arm)
{
    const vec3s up = xyz(0.0f, 1.0f, 0.0f);
    const vec3s across = glms_vec3_cross(arm_direction(arm), up);
    for (int ring = 0; ring < ARM_RINGS; ring++) {
        const float along = (float)ring / (ARM_RINGS - 1);
        const float radius = ring == 0 || ring == ARM_RINGS - 1 ? 0.0f : 0.135f - 0.1f * along;
        const float place = 0.999f * along * ARM_JOINTS;
        const int link = (int)place;
        for (int side = 0; side < ARM_SIDES; side++) {
            const float around = 2.0f * GLM_PIf * (float)side / ARM_SIDES;
            const vec3s out = vec3_along(glms_vec3_scale(up, cosf(around)), across, sinf(around));
            const uint32_t vertex = add_vertex(made, vec3_along(arm_point(arm, along), out, radius), rgb(0xffffff));
            made->joints[vertex][0] = joint_of(arm, link);
            made->joints[vertex][1] = joint_of(arm, link + 1);
            made->weights[vertex][1] = place - (float)link;
            made->weights[vertex][0] = 1.0f - made->weights[vertex][1];
        }
    }
    add_tube(made, ARM_RINGS, ARM_SIDES);
}

octo_mesh *octopus_create(renderer *painter)
{
    sculpture *made = allocate(1, sizeof *made);
    add_ball(made, xyz(0.0f, 0.66f, 0.0f), xyz(0.37f, 0.44f, 0.37f), 14, rgb(0xffffff));
    for (int side = -1; side <= 1; side += 2) {
        add_ball(made, xyz(0.14f * (float)side, 0.7f, 0.31f), xyz(0.06f, 0.08f, 0.06f), 6, rgb(0x181820));
    }
    uint32_t part_starts[1 + ARMS] = {0};
    for (int arm = 0; arm < ARMS; arm++) {
        part_starts[1 + arm] = made->index_count / 3;
        add_arm(made, arm);
    }
    const octo_skin_desc skin = {.joints = made->joints[0], .weights = made->weights[0], .joint_count = OCTOPUS_JOINTS};
    const octo_mesh_desc desc = {
        .positions = made->positions[0].raw,
        .vertex_count = made->vertex_count,
        .indices = made->indices,
        .index_count = made->index_count,
        .skin = &skin,
        .part_starts = part_starts,
        .part_count = COUNT_OF(part_starts),
    };
    octo_mesh *mesh = NULL;
    must(octo_mesh_create(&desc, &mesh));
    renderer_add_mesh(painter, mesh,
                      &(surface){.is_smooth = true, .is_closed = true, .colors = &made->colors[0].r, .skin = &skin});
    free(made);
    return mesh;
}

/* The body bobs and sways. Each arm reaches down and curls up again, and a wave runs along it. */
void octopus_pose(float phase, mat4s joints[OCTOPUS_JOINTS])
{
    static const float curls[ARM_JOINTS] = {-0.5f, 0.35f, 0.5f, 0.7f};
    joints[0] = glms_translate_make(xyz(0.0f, 0.12f + 0.08f * sinf(2.0f * phase), 0.0f));
    joints[0] = glms_rotate_z(joints[0], 0.1f * sinf(phase));
    for (int arm = 0; arm < ARMS; arm++) {
        const vec3s up = xyz(0.0f, 1.0f, 0.0f);
        for (int link = 0; link < ARM_JOINTS; link++) {
            const float wave = phase + 2.4f * (float)arm - 0.9f * (float)link;
            const vec3s pivot = arm_point(arm, ((float)link + 0.5f) / ARM_JOINTS);
            const mat4s curled = glms_rotate_at(joints[joint_of(arm, link)], pivot, curls[link] + 0.4f * sinf(wave),
                                                glms_vec3_cross(arm_direction(arm), up));
            joints[joint_of(arm, link + 1)] = glms_rotate_at(curled, pivot, 0.3f * cosf(wave), up);
        }
    }
}
