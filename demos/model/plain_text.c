#include "model/plain_text.h"

#include <stdbool.h>
#include <string.h>

static const uint32_t smallest_of_length[] = {0, 0, 0x80, 0x800, 0x10000};

static size_t encoded_length(uint32_t character)
{
    size_t length = 4;
    while (character < smallest_of_length[length]) {
        length--;
    }
    return length;
}

uint32_t plain_text_next(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    const size_t length = 1u + (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t character = bytes[0] & (0xffu >> length);
    size_t read = 1;
    for (; read < length && (bytes[read] & 0xc0) == 0x80; read++) {
        character = character << 6 | (bytes[read] & 0x3fu);
    }
    const bool is_unicode = character <= 0x10ffff && (character < 0xd800 || character > 0xdfff);
    if (length > 1 && read == length && is_unicode && encoded_length(character) == length) {
        *text += length;
        return character;
    }
    *text += 1;
    return bytes[0];
}

size_t plain_text_encode(uint32_t character, char bytes[4])
{
    const size_t length = encoded_length(character);
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (character & 0x3f));
        character >>= 6;
    }
    bytes[0] = (char)(length == 1 ? character : (0xf00u >> length | character) & 0xff);
    return length;
}

/* With the line separators, and the marks that turn the direction of writing. */
static bool is_control(uint32_t character)
{
    return character < 0x20 || (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069);
}

void plain_text_copy(char *copy, size_t size, const char *text)
{
    size_t used = 0;
    while (*text) {
        const uint32_t character = plain_text_next(&text);
        char bytes[4];
        const size_t length = plain_text_encode(is_control(character) ? ' ' : character, bytes);
        if (used + length >= size) {
            break;
        }
        memcpy(copy + used, bytes, length);
        used += length;
    }
    while (used > 0 && copy[used - 1] == ' ') {
        used--;
    }
    copy[used] = '\0';
}
