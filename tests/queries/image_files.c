#include "image_files.h"

static void put(image_file *file, span bytes)
{
    for (size_t i = 0; i < bytes.size; i++) {
        file->bytes[file->size++] = bytes.bytes[i];
    }
}

static void put_big_endian(image_file *file, uint32_t value, int size)
{
    while (size-- > 0) {
        file->bytes[file->size++] = (uint8_t)(value >> (8 * size));
    }
}

static void put_copies(image_file *file, uint8_t byte, int count)
{
    while (count-- > 0) {
        file->bytes[file->size++] = byte;
    }
}

static void put_chunk(image_file *file, span type, span body)
{
    put_big_endian(file, (uint32_t)body.size, 4);
    const size_t start = file->size;
    put(file, type);
    put(file, body);
    uint32_t crc = UINT32_MAX;
    for (size_t i = start; i < file->size; i++) {
        crc ^= file->bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = (crc >> 1) ^ (crc & 1 ? 0xedb88320u : 0);
        }
    }
    put_big_endian(file, ~crc, 4);
}

/* A zlib stream of one stored block, of fewer than 256 bytes. */
static image_file stored(span data)
{
    image_file stream = {{0x78, 0x01, 0x01, (uint8_t)data.size, 0, (uint8_t)~data.size, 0xff}, 7};
    put(&stream, data);
    uint32_t sum = 1;
    uint32_t sum_of_sums = 0;
    for (size_t i = 0; i < data.size; i++) {
        sum += data.bytes[i];
        sum_of_sums = (sum_of_sums + sum) % 65521;
    }
    put_big_endian(&stream, sum_of_sums << 16 | sum, 4);
    return stream;
}

image_file png_file(const png_desc *desc)
{
    image_file header = {.size = 0};
    put_big_endian(&header, desc->width, 4);
    put_big_endian(&header, desc->height, 4);
    put(&header, (span){(const uint8_t[5]){desc->depth, (uint8_t)desc->color}, 5});
    const image_file rows = stored(desc->rows);

    image_file file = raw_file(BYTES("\x89PNG\r\n\x1a\n"));
    put_chunk(&file, BYTES("IHDR"), (span){header.bytes, header.size});
    if (desc->palette.size > 0) {
        put_chunk(&file, BYTES("PLTE"), desc->palette);
    }
    if (desc->transparency.size > 0) {
        put_chunk(&file, BYTES("tRNS"), desc->transparency);
    }
    put_chunk(&file, BYTES("IDAT"), (span){rows.bytes, rows.size});
    put_chunk(&file, BYTES("IEND"), BYTES(""));
    return file;
}

image_file jpeg_file(uint16_t width, uint16_t height)
{
    image_file file = raw_file(BYTES("\xff\xd8\xff\xdb\0\x43\0")); /* the start, and a quantisation table */
    put_copies(&file, 1, 64);
    put(&file, BYTES("\xff\xc0\0\x0b\x08")); /* the frame */
    put_big_endian(&file, height, 2);
    put_big_endian(&file, width, 2);
    put(&file, BYTES("\x01\x01\x11\0"));
    for (uint32_t table = 0; table <= 0x10; table += 0x10) { /* two Huffman tables, each with one code, for 0 */
        put(&file, BYTES("\xff\xc4\0\x14"));
        put_big_endian(&file, table << 8 | 1, 2);
        put_copies(&file, 0, 16);
    }
    put(&file, BYTES("\xff\xda\0\x08\x01\x01\0\0\x3f\0\x3f\xff\xd9")); /* the scan, its one byte, and the end */
    return file;
}

image_file raw_file(span bytes)
{
    image_file file = {.size = 0};
    put(&file, bytes);
    return file;
}
