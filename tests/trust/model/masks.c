/* Steps that make alpha masks. Each new one takes the place of the one that the model has at hand. */
#include "trust/model/steps.h"

enum { MASK_SIDE = 8 };

static void adopt_mask(call *step, octo_status status, octo_alpha_mask *mask)
{
    require(succeeds(step, status) == (mask != NULL));
    if (mask) {
        octo_alpha_mask_info info;
        require(octo_alpha_mask_get_info(mask, &info) == OCTO_OK && info.width > 0 && info.height > 0);
        octo_alpha_mask_release(step->state->world.mask);
        step->state->world.mask = mask;
    }
}

void step_create_mask(call *step)
{
    uint8_t bytes[MASK_SIDE * MASK_SIDE * 4];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)random_bits(step->source);
    }
    octo_alpha_mask_desc desc = {.flip_v = draw(step, 2), .allocator = &step->state->allocator};
    desc.wrap_u = (octo_wrap)corrupt_enum(step, draw(step, 3), OCTO_WRAP_MIRROR + 1);
    desc.wrap_v = (octo_wrap)draw(step, 3);
    corrupt_length(step, &desc.cutoff);
    note_fault(step, desc.cutoff > 1, OCTO_ERROR_OUT_OF_RANGE);
    octo_pixels pixels = {GIVEN(step, 1, bytes), 1 + draw(step, MASK_SIDE), 1 + draw(step, MASK_SIDE), 0, 0};
    pixels.format = (octo_pixel_format)corrupt_enum(step, draw(step, 5), OCTO_PIXELS_GREY + 1);
    if (should_corrupt(step)) {
        pixels.height = draw(step, 2) ? 0 : UINT32_MAX;
        note_fault(step, true, pixels.height == 0 ? OCTO_ERROR_BAD_COUNT : OCTO_ERROR_IMAGE_TOO_LARGE);
    }
    pixels.row_stride = should_corrupt(step) ? SIZE_MAX : 0;
    note_fault(step, pixels.row_stride != 0, OCTO_ERROR_BAD_STRIDE);
    octo_alpha_mask *mask = NULL;
    const octo_status status = octo_alpha_mask_create(GIVEN(step, 2, &pixels), &desc, GIVEN(step, 3, &mask));
    adopt_mask(step, status, mask);
}

typedef struct image_file {
    size_t size;
    uint8_t bytes[70];
} image_file;

void step_decode_mask(call *step)
{
    /* A PNG, a BMP, a GIF and a TGA, of a pixel or two. */
    static const image_file files[] = {
        {70, {137, 80, 78, 71, 13, 10, 26, 10, 0, 0, 0, 13, 73, 72, 68, 82, 0,  0,   0,   2,  0,   0,   0,   1,
              8,   4,  0,  0,  0,  0,  0,  0,  0, 0, 0, 0,  13, 73, 68, 65, 84, 120, 156, 99, 224, 100, 224, 252,
              15,  0,  1,  58, 1,  18, 0,  0,  0, 0, 0, 0,  0,  0,  73, 69, 78, 68,  0,   0,  0,   0}},
        {62, {66, 77, 62, 0, 0, 0, 0, 0, 0, 0, 54, 0, 0, 0, 40, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 1, 0, 24, 0, 0,
              0,  0,  0,  8, 0, 0, 0, 0, 0, 0, 0,  0, 0, 0, 0,  0, 0, 0, 0, 0, 0, 0, 0, 9, 9, 9, 9, 9, 9,  0, 0}},
        {43, {71, 73, 70, 56, 57, 97, 1, 0, 1, 0, 128, 0, 0, 0, 0, 0, 255, 255, 255, 33, 249, 4,
              1,  0,  0,  0,  0,  44, 0, 0, 0, 0, 1,   0, 1, 0, 0, 2, 2,   68,  1,   0,  59}},
        {23, {0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, 8, 129, 9, 9, 9, 255}},
    };
    image_file file = files[draw(step, LENGTH(files))];
    for (unsigned damage = step->may_be_invalid ? draw(step, 4) : 0; damage > 0; damage--) {
        const unsigned position = draw(step, file.size);
        file.bytes[position] = (uint8_t)draw(step, 256);
    }
    file.size = should_corrupt(step) ? draw(step, file.size) : file.size;
    allow_status(step, step->may_be_invalid, OCTO_ERROR_IMAGE_CORRUPT);
    allow_status(step, step->may_be_invalid, OCTO_ERROR_IMAGE_TOO_LARGE);
    const octo_alpha_mask_desc desc = {.allocator = &step->state->allocator};
    octo_alpha_mask *mask = NULL;
    const octo_status status =
        octo_alpha_mask_decode(GIVEN(step, 1, file.bytes), file.size, &desc, GIVEN(step, 2, &mask));
    adopt_mask(step, status, mask);
}
