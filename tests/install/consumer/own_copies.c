/* Has its own cglm, and its own stb_image that flips what it loads. Octopick's must not be disturbed. */
#include <octopick/octopick.h>

#include <cglm/quat.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_TGA
#include <stb_image.h>

int main(void)
{
    /* One column, with an opaque pixel above a clear one. */
    static const unsigned char tga[] = {[2] = 2, [12] = 1, [14] = 2, [16] = 32, [17] = 0x28, [21] = 255, [25] = 0};
    stbi_set_flip_vertically_on_load(1);
    octo_alpha_mask *mask = NULL;
    octo_alpha_mask_info info = {0};
    const bool is_upright = octo_alpha_mask_decode(tga, sizeof tga, NULL, &mask) == OCTO_OK &&
                            octo_alpha_mask_get_info(mask, &info) == OCTO_OK && (info.bits[0] & 1) == 1;
    octo_alpha_mask_release(mask);
    return is_upright && glm_quat_norm((versor){0, 0, 0, 1}) == 1 ? 0 : 1;
}
