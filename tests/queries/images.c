#include "image_files.h"
#include "support/counting_allocator.h"
#include "support/picks.h"

#include <stdio.h>

/* Each image is 2 by 2. In those with alpha, only the top left texel is clear. */
enum { WITH_HOLE = 0xe, SOLID = 0xf, MAX_SAMPLES = 24 };

typedef struct sample {
    const char *name;
    image_file file;
    int bits;
} sample;

#define PNG(depth, color, ...) png_file(&(png_desc){2, 2, depth, color, .rows = __VA_ARGS__})

static size_t list_samples(sample list[MAX_SAMPLES])
{
    const sample samples[] = {
        {"RGBA PNG", PNG(8, PNG_RGBA, BYTES("\0zzz\x7fzzz\x80\0\0\0\0\xff\0\0\0\xff")), WITH_HOLE},
        {"RGB PNG", PNG(8, PNG_RGB, BYTES("\0\0\0\0zzz\0zzzzzz")), SOLID},
        {"keyed RGB PNG", PNG(8, PNG_RGB, BYTES("\0keykez\0zzzzzz"), .transparency = BYTES("\0k\0e\0y")), WITH_HOLE},
        {"grey PNG", PNG(8, PNG_GREY, BYTES("\0\0\0\0\0\xff")), SOLID},
        {"keyed grey PNG", PNG(8, PNG_GREY, BYTES("\0\xff\0\0\0\0"), .transparency = BYTES("\0\xff")), WITH_HOLE},
        {"grey and alpha PNG", PNG(8, PNG_GREY_ALPHA, BYTES("\0\xff\0\0\xff\0\0\xff\0\xff")), WITH_HOLE},
        {"16-bit PNG", PNG(16, PNG_GREY_ALPHA, BYTES("\0zz\x7f\xffzz\x80\0\0zz\xff\0zz\xff\xff")), WITH_HOLE},
        {"keyed 16-bit PNG", PNG(16, PNG_GREY, BYTES("\0kykz\0zzzz"), .transparency = BYTES("ky")), WITH_HOLE},
        {"palette PNG", PNG(1, PNG_PALETTE, BYTES("\0\x40\0\xc0"), .palette = BYTES("\0\0\0zzz")), SOLID},
        {"palette PNG with transparency",
         PNG(1, PNG_PALETTE, BYTES("\0\x40\0\xc0"), .palette = BYTES("zzz\0\0\0"), .transparency = BYTES("\0")),
         WITH_HOLE},
        {"JPEG", jpeg_file(2, 2), SOLID},
        {"TGA, bottom row first",
         raw_file(BYTES("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\2\0\x20\x08"
                        "zzz\xffzzz\xffzzz\0zzz\xff")),
         WITH_HOLE},
        {"BMP",
         raw_file(BYTES("BM\x46\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\2\0\0\0\2\0\0\0\1\0\x20\0"
                        "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                        "zzz\xffzzz\xffzzz\0zzz\xff")),
         WITH_HOLE},
        {"BMP, top row first",
         raw_file(BYTES("BM\x46\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\2\0\0\0\xfe\xff\xff\xff\1\0\x20\0"
                        "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                        "zzz\0zzz\xffzzz\xffzzz\xff")),
         WITH_HOLE},
        {"GIF",
         raw_file(BYTES("GIF89a\2\0\2\0\x80\0\0zzzyyy"
                        "\x21\xf9\4\1\0\0\0\0"
                        "\x2c\0\0\0\0\2\0\2\0\0"
                        "\2\3\x44\x12\x05\0\x3b")),
         WITH_HOLE},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        list[i] = samples[i];
    }
    return COUNT_OF(samples);
}

/* Takes over the mask. */
static int bits_of(octo_alpha_mask *mask)
{
    octo_alpha_mask_info info;
    assert_ok(octo_alpha_mask_get_info(mask, &info));
    assert_true(info.width == 2 && info.height == 2);
    const int bits = info.bits[0] & 0xf;
    octo_alpha_mask_release(mask);
    return bits;
}

static void every_kind_of_image_behaves_as_it_looks(void **state)
{
    (void)state;
    sample samples[MAX_SAMPLES];
    for (size_t i = list_samples(samples); i-- > 0;) {
        octo_alpha_mask *mask = NULL;
        assert_row_status(i, octo_alpha_mask_decode(samples[i].file.bytes, samples[i].file.size, NULL, &mask), OCTO_OK);
        assert_no_complaint(bits_of(mask) == samples[i].bits ? NULL : samples[i].name);
    }
}

/* A file may lose its trailer and still be whole; what it must not do is give other texels. */
static void truncated_image_is_refused(void **state)
{
    (void)state;
    sample samples[MAX_SAMPLES];
    for (size_t i = list_samples(samples); i-- > 0;) {
        for (size_t size = 0; size < samples[i].file.size; size++) {
            octo_alpha_mask *mask = NULL;
            const octo_status status = octo_alpha_mask_decode(samples[i].file.bytes, size, NULL, &mask);
            if (status != OCTO_OK || size + 4 < samples[i].file.size) {
                assert_row_status(i, status, OCTO_ERROR_IMAGE_CORRUPT);
            } else {
                assert_no_complaint(bits_of(mask) == samples[i].bits ? NULL : samples[i].name);
            }
        }
    }
}

static void corrupt_or_oversized_image_is_refused_with_its_cause(void **state)
{
    (void)state;
    const struct {
        octo_status status;
        image_file file;
    } cases[] = {
        {OCTO_ERROR_IMAGE_CORRUPT, raw_file(BYTES("This is not an image."))},
        {OCTO_ERROR_IMAGE_CORRUPT, PNG(8, PNG_RGBA, BYTES("\0too short"))},
        {OCTO_ERROR_IMAGE_CORRUPT, PNG(8, PNG_GREY, BYTES("\x09zz\x09zz"))},
        {OCTO_ERROR_IMAGE_CORRUPT, PNG(3, PNG_GREY, BYTES("\0z\0z"))},
        {OCTO_ERROR_IMAGE_CORRUPT, PNG(8, PNG_PALETTE, BYTES("\0zz\0zz"))},
        {OCTO_ERROR_IMAGE_CORRUPT, jpeg_file(0, 2)},
        {OCTO_ERROR_IMAGE_TOO_LARGE, png_file(&(png_desc){OCTO_MAX_IMAGE_SIDE + 1, 1, .depth = 8})},
        {OCTO_ERROR_IMAGE_TOO_LARGE, png_file(&(png_desc){8192, 8193, .depth = 8})},
        {OCTO_ERROR_IMAGE_TOO_LARGE, png_file(&(png_desc){100000, 100000, .depth = 8, PNG_RGBA})},
        {OCTO_ERROR_IMAGE_TOO_LARGE, png_file(&(png_desc){1, INT32_MAX, .depth = 8})},
        {OCTO_ERROR_IMAGE_TOO_LARGE, jpeg_file(UINT16_MAX, UINT16_MAX)},
        {OCTO_ERROR_IMAGE_TOO_LARGE, raw_file(BYTES("GIF89a\xff\xff\1\0\0\0\0\x3b"))},
    };
    allocation_counts counts = {.byte_limit = 1 << 20};
    const octo_allocator allocator = counting_allocator(&counts);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        octo_alpha_mask *mask = NULL;
        const image_file *file = &cases[i].file;
        assert_row_status(
            i, octo_alpha_mask_decode(file->bytes, file->size, &(octo_alpha_mask_desc){.allocator = &allocator}, &mask),
            cases[i].status);
        assert_true(!mask && counts.live_bytes == 0 && counts.refused == 0);
    }
}

static void mask_of_an_image_comes_from_the_allocator(void **state)
{
    (void)state;
    sample samples[MAX_SAMPLES];
    for (size_t i = list_samples(samples); i-- > 0;) {
        octo_status status = OCTO_ERROR_OUT_OF_MEMORY;
        for (size_t fail_at = 1; status == OCTO_ERROR_OUT_OF_MEMORY; fail_at++) {
            allocation_counts counts = {.fail_at = fail_at};
            const octo_allocator allocator = counting_allocator(&counts);
            octo_alpha_mask *mask = NULL;
            status = octo_alpha_mask_decode(samples[i].file.bytes, samples[i].file.size,
                                            &(octo_alpha_mask_desc){.allocator = &allocator}, &mask);
            assert_true(status != OCTO_OK || (fail_at > 1 && bits_of(mask) == samples[i].bits));
            assert_int_equal(counts.live_bytes, 0);
        }
        assert_row_status(i, status, OCTO_OK);
    }
}

static void write_file(const char *path, const uint8_t *bytes, size_t size)
{
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

static void file_is_loaded_or_its_fault_is_named(void **state)
{
    (void)state;
    static const char path[] = "m\xc3\xa4sk.png";
    sample samples[MAX_SAMPLES];
    list_samples(samples);
    octo_alpha_mask *mask = NULL;
    write_file(path, samples[0].file.bytes, samples[0].file.size);
    assert_ok(octo_alpha_mask_load(path, &(octo_alpha_mask_desc){.flip_v = true}, &mask));
    assert_int_equal(bits_of(mask), 0xb);
    assert_status(octo_alpha_mask_load(path, &(octo_alpha_mask_desc){.cutoff = 2}, &mask), OCTO_ERROR_OUT_OF_RANGE);

    write_file(path, samples[0].file.bytes, 0);
    assert_status(octo_alpha_mask_load(path, NULL, &mask), OCTO_ERROR_IMAGE_CORRUPT);
    assert_int_equal(remove(path), 0);
    assert_status(octo_alpha_mask_load(path, NULL, &mask), OCTO_ERROR_FILE_NOT_FOUND);
    assert_status(octo_alpha_mask_load(".", NULL, &mask), OCTO_ERROR_FILE_UNREADABLE);
    assert_status(octo_alpha_mask_load(NULL, NULL, &mask), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_alpha_mask_decode(NULL, 1, NULL, &mask), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_alpha_mask_decode(path, 1, NULL, NULL), OCTO_ERROR_NULL_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_image_behaves_as_it_looks),
        cmocka_unit_test(truncated_image_is_refused),
        cmocka_unit_test(corrupt_or_oversized_image_is_refused_with_its_cause),
        cmocka_unit_test(mask_of_an_image_comes_from_the_allocator),
        cmocka_unit_test(file_is_loaded_or_its_fault_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
