/* Notices what Assimp would show in part without a word, or loop on for ever. */
#include "reader/contents.h"

#include <ctype.h>
#include <math.h>
#include <stb_image.h>
#include <string.h>
#include <strings.h>

/* The end of the text, with room for a closing line and some blank ones after it. */
static const char *tail_of(const contents *text)
{
    return text->bytes + (text->size > 1024 ? text->size - 1024 : 0);
}

/* Assimp knows only the schema of IFC 2x3, which IFC 4 often fits. */
static void check_ifc_schema(const contents *text)
{
    const char *header = strstr(text->bytes, "FILE_SCHEMA");
    const char *schema = header ? strchr(header, '\'') : NULL;
    if (schema && strncasecmp(schema, "'IFC", 4) != 0) {
        die("STEP files other than IFC are not supported");
    }
    if (!schema || strncasecmp(schema, "'IFC4", 5) != 0) {
        return;
    }
    if (schema[5] == 'X' || schema[5] == 'x') {
        die("IFC 4.%c is not supported; export it as IFC 2x3", schema[6]);
    }
    reader_suspect("IFC 4 is not supported in full; export it as IFC 2x3");
    reader_warn("IFC 4 is read as IFC 2x3, so tessellated and other newer shapes are left out");
}

static void check_closing(const contents *text, const char *closing)
{
    if (!strstr(tail_of(text), closing)) {
        reader_warn("it does not end with %s; the file may be cut short", closing);
    }
}

/*
 * Assimp ignores the extensions that a 3MF model requires. `entry` is a ZIP local header, which has its method at byte
 * 8, the lengths of its name and extra field at 26 and 28, and those two and the data from 30 on.
 */
static void check_3mf_extensions(const char *entry, size_t size)
{
    const size_t data = 30 + little_endian(entry + 26, 2) + little_endian(entry + 28, 2);
    char start[4096] = {0};
    if (data < size && little_endian(entry + 8, 2) == 0) {
        (void)snprintf(start, sizeof start, "%s", entry + data);
    } else if (data < size) { /* It fails when the buffer is full, which is far enough. */
        (void)stbi_zlib_decode_noheader_buffer(start, sizeof start - 1, entry + data,
                                               (int)fmin((double)(size - data), 1e6));
    }
    const char *list = strstr(start, "requiredextensions=");
    list = list && strpbrk(list, "\"'") ? strpbrk(list, "\"'") + 1 : "";
    char prefix[32];
    for (int length = 0; sscanf(list, " %31[^ \"']%n", prefix, &length) == 1; list += length) {
        char attribute[48];
        char name[128] = "";
        (void)snprintf(attribute, sizeof attribute, "xmlns:%s=", prefix);
        const char *declared = strstr(start, attribute);
        if (declared && sscanf(declared, "%*[^=]=%*c%127[^\"']", name) == 1 && !strstr(name, "/production/") &&
            !strstr(name, "/material/")) {
            reader_omit("the 3MF extension %s is not supported, and is ignored", name);
        }
    }
}

/*
 * Assimp 5.2 frees a 3MF file's images twice, and most such files have a preview. So this spoils their names in the
 * ZIP directory, whose entries have the length of their name at byte 28, and the name at byte 46.
 */
static void check_3mf(contents *text)
{
    size_t models = 0;
    for (size_t start = 0; start + 46 < text->size; start++) {
        char *entry = text->bytes + start;
        const size_t length = little_endian(entry + 28, 2);
        if (memcmp(entry, "PK\3\4", 4) == 0) {
            check_3mf_extensions(entry, text->size - start);
        }
        if (memcmp(entry, "PK\1\2", 4) == 0 && length <= text->size - start - 46) {
            char name[256];
            (void)snprintf(name, sizeof name, "%.*s", (int)length, entry + 46);
            models += has_extension(name, "model");
            if (has_extension(name, "png") || has_extension(name, "jpg")) {
                entry[46 + length - 1] = '_';
            }
        }
    }
    if (models > 1) {
        reader_omit(
            "3MF objects in further model parts (the production extension) are not supported, and are left out");
    }
}

/* Assimp takes it only in lower case. */
static void check_ascii_stl(contents *text)
{
    const bool is_upper_case = text->bytes[0] == 'S';
    for (size_t i = 0; is_upper_case && i < text->size; i++) {
        text->bytes[i] = (char)tolower((uint8_t)text->bytes[i]);
    }
    check_closing(text, "endsolid");
}

/* Assimp takes it only if its size fits its count exactly. Some exporters pad it, or leave the count at 0. */
static void check_binary_stl(contents *text)
{
    enum { COUNT_PLACE = 80, HEADER_SIZE = 84, FACET_SIZE = 50 };
    if (text->size < HEADER_SIZE) {
        die("it is shorter than the header of a binary STL file");
    }
    const size_t declared = little_endian(text->bytes + COUNT_PLACE, 4);
    const size_t present = (text->size - HEADER_SIZE) / FACET_SIZE;
    const size_t count = declared > 0 || (text->size - HEADER_SIZE) % FACET_SIZE != 0 ? declared : present;
    if (count > present) {
        die("it has %zu of its %zu triangles; the file may be cut short", present, count);
    }
    if (declared != present) {
        reader_omit("its header counts %zu triangles, but it has room for %zu; %zu are read", declared, present, count);
    }
    for (size_t i = 0; i < 4; i++) {
        text->bytes[COUNT_PLACE + i] = (char)(count >> 8 * i);
    }
    text->size = HEADER_SIZE + count * FACET_SIZE;
}

/* A binary file may start with "solid" too, but no text has the zeros that are in its count or its numbers. */
static bool is_ascii_stl(const contents *text)
{
    const size_t length = strlen(text->bytes);
    return strncasecmp(text->bytes, "solid", 5) == 0 && (length == text->size || length > 84 + 50);
}

/* Assimp reads only the first frame of these formats. */
static void check_frames(const contents *text)
{
    static const struct {
        const char *magic;
        size_t count_place;
    } formats[] = {{"IDPO", 68}, {"IDP2", 40}, {"IDP3", 76}, {"IDPC", 76}, {"INTERQUAKEMODEL", 92}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const size_t place = formats[i].count_place;
        if (contents_starts_with(text, formats[i].magic) && text->size >= place + 4 &&
            little_endian(text->bytes + place, 4) > 1) {
            reader_warn("animation in this format is not supported, so its %zu frames are not played",
                        little_endian(text->bytes + place, 4));
        }
    }
}

void contents_check(contents *text, const char *name)
{
    check_frames(text);
    if (has_extension(name, "3mf")) {
        check_3mf(text);
    } else if (contents_starts_with(text, "ISO-10303-21")) {
        check_ifc_schema(text);
        check_closing(text, "END-ISO-10303-21");
    } else if (is_ascii_stl(text)) {
        check_ascii_stl(text);
    } else if (has_extension(name, "stl") && strlen(text->bytes) < text->size) {
        check_binary_stl(text);
    } else if (contents_starts_with(text, "#VRML")) {
        die("VRML is not supported");
    } else if (strstr(text->bytes, "\ncstype ")) {
        reader_omit("OBJ's free-form curves and surfaces are not supported, and are left out");
    }
}
