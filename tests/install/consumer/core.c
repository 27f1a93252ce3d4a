/* Picks a cube with each instruction set that the machine has, and checks that the widest is the default. */
#include <octopick/octopick.h>
#include <stdio.h>

static octo_instruction_set widest_set(void)
{
#if defined(__x86_64__) || defined(__i386__)
    return __builtin_cpu_supports("avx2") ? OCTO_INSTRUCTIONS_AVX2 : OCTO_INSTRUCTIONS_SSE2;
#elif defined(__aarch64__)
    return OCTO_INSTRUCTIONS_NEON;
#elif defined(__wasm__)
    return OCTO_INSTRUCTIONS_SIMD128;
#else
    return OCTO_INSTRUCTIONS_PORTABLE;
#endif
}

static bool picks_a_cube(octo_mesh *mesh, octo_instruction_set set)
{
    const octo_ray ray = {.origin = {0.1f, 0.2f, 5}, .direction = {0, 0, -1}};
    octo_scene *scene = NULL;
    octo_object cube = OCTO_NONE;
    octo_hit hit = {0};
    octo_scene_stats stats = {0};
    bool picked = octo_scene_create(&(octo_scene_desc){.instruction_set = set}, &scene) == OCTO_OK &&
                  octo_object_create(scene, &(octo_object_desc){.mesh = mesh, .is_pickable = true}, &cube) == OCTO_OK &&
                  octo_pick(scene, &ray, NULL, &hit) == OCTO_OK && hit.object == cube &&
                  octo_scene_get_stats(scene, &stats) == OCTO_OK &&
                  stats.instruction_set == (set == OCTO_INSTRUCTIONS_BEST ? widest_set() : set);
    octo_scene_destroy(scene);
    printf("%s: %s with %s\n", octo_instruction_set_name(set), picked ? "picked" : "failed",
           octo_instruction_set_name(stats.instruction_set));
    return picked;
}

int main(void)
{
    octo_mesh *mesh = NULL;
    bool passed = octo_mesh_create_box(NULL, &mesh) == OCTO_OK;
    for (octo_instruction_set set = OCTO_INSTRUCTIONS_BEST; set <= OCTO_INSTRUCTIONS_SIMD128; set++) {
        if (set == OCTO_INSTRUCTIONS_BEST || octo_instruction_set_supported(set)) {
            passed = passed && picks_a_cube(mesh, set);
        }
    }
    octo_mesh_release(mesh);
    return passed ? 0 : 1;
}
