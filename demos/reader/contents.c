#include "reader/contents.h"

#include "model/plain_text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { CHUNK_SIZE = 1 << 20, SPARE_BYTES = 2 };

contents contents_read(FILE *file)
{
    struct stat status;
    if (fstat(fileno(file), &status) != 0) {
        die("%s", strerror(errno));
    }
    const size_t size = (size_t)status.st_size;
    watchdog_count_input(size);
    contents whole = {allocate(size + SPARE_BYTES, 1), 0};
    for (size_t count = 1; count > 0; whole.size += count) {
        reader_progress("Reading", (float)whole.size / (float)(size + 1));
        count =
            fread(whole.bytes + whole.size, 1, size - whole.size < CHUNK_SIZE ? size - whole.size : CHUNK_SIZE, file);
    }
    if (ferror(file)) {
        die("%s", strerror(errno));
    }
    (void)fclose(file);
    return whole;
}

void text_append(text_list *text, const char *bytes, size_t size)
{
    list_reserve(text, text->count + size + SPARE_BYTES);
    memcpy(text->items + text->count, bytes, size);
    text->count += size;
}

void contents_replace(contents *text, text_list replacement)
{
    list_reserve(&replacement, replacement.count + SPARE_BYTES);
    memset(replacement.items + replacement.count, 0, SPARE_BYTES);
    free(text->bytes);
    *text = (contents){replacement.items, replacement.count};
}

bool contents_starts_with(const contents *text, const char *start)
{
    return strncmp(text->bytes, start, strlen(start)) == 0;
}

size_t little_endian(const char *bytes, size_t size)
{
    size_t value = 0;
    while (size > 0) {
        value = value << 8 | (uint8_t)bytes[--size];
    }
    return value;
}

bool contains_any(const char *text, const char *const *parts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strstr(text, parts[i])) {
            return true;
        }
    }
    return false;
}

bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

static contents from_utf16(contents wide)
{
    const unsigned char *bytes = (const unsigned char *)wide.bytes;
    const size_t high = bytes[0] == 0xff;
    contents narrow = {allocate(2 * wide.size + SPARE_BYTES, 1), 0};
    uint32_t lead = 0;
    for (size_t i = 2; i + 1 < wide.size; i += 2) {
        const uint32_t unit = (uint32_t)bytes[i + high] << 8 | bytes[i + 1 - high];
        if (unit >> 10 == 0xd800 >> 10) {
            lead = unit & 0x3ff;
        } else {
            const bool is_trail = unit >> 10 == 0xdc00 >> 10;
            const uint32_t character = is_trail ? 0x10000 + (lead << 10 | (unit & 0x3ff)) : unit;
            narrow.size += plain_text_encode(character, narrow.bytes + narrow.size);
        }
    }
    free(wide.bytes);
    return narrow;
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

/* Leaves lines that each end in one line feed, with none empty and no blanks at either end. */
static void tidy_lines(contents *text)
{
    char *bytes = text->bytes;
    size_t kept = 0;
    bytes[text->size] = '\n';
    for (size_t i = 0; i <= text->size; i++) {
        const bool ends_line = bytes[i] == '\n' || bytes[i] == '\r' || bytes[i] == '\x1a';
        while (ends_line && kept > 0 && is_blank(bytes[kept - 1])) {
            kept--;
        }
        if ((kept > 0 && bytes[kept - 1] != '\n') || !(ends_line || is_blank(bytes[i]))) {
            bytes[kept++] = (char)(ends_line ? '\n' : bytes[i]);
        }
    }
    text->size = kept;
    text->bytes[kept] = '\0';
}

/* Collada allows white space before an element's numbers, but Assimp does not everywhere. */
static void tidy_xml(contents *text)
{
    size_t kept = 0;
    for (size_t i = 0; i < text->size; i++) {
        if (kept == 0 || text->bytes[kept - 1] != '>' || !strchr(" \t\r\n", text->bytes[i])) {
            text->bytes[kept++] = text->bytes[i];
        }
    }
    text->size = kept;
    text->bytes[kept] = '\0';
}

static bool is_made_of_lines(const contents *text, const char *name)
{
    if (memchr(text->bytes, '\0', text->size)) {
        return false;
    }
    const bool is_ascii_ply = has_extension(name, "ply") && strstr(text->bytes, "format ascii");
    return is_ascii_ply || has_extension(name, "obj") || has_extension(name, "mtl") || has_extension(name, "stl");
}

contents contents_tidy(contents text, const char *name)
{
    if (has_extension(name, "bin")) { /* A glTF buffer may start with any bytes. */
        return text;
    }
    if (contents_starts_with(&text, "\xef\xbb\xbf")) {
        text.size -= 3;
        memmove(text.bytes, text.bytes + 3, text.size + 1);
    } else if (contents_starts_with(&text, "\xff\xfe") || contents_starts_with(&text, "\xfe\xff")) {
        text = from_utf16(text);
    }
    if (is_made_of_lines(&text, name)) {
        tidy_lines(&text);
        if (has_extension(name, "obj")) {
            obj_mend(&text);
        }
    } else if (has_extension(name, "dae")) {
        tidy_xml(&text);
    }
    return text;
}
