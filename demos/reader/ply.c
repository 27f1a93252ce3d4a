/* What Assimp's PLY parser needs help with: files that are cut short, unknown elements, triangle strips, and doubles.
 */
#include "reader/contents.h"

#include <stdlib.h>
#include <string.h>

enum { WORD_SIZE = 32 };

typedef struct property {
    size_t size;
    size_t length_size; /* Of a list's length. 0: it is not a list. */
    char name[WORD_SIZE];
} property;

typedef struct element {
    char *line;
    char name[WORD_SIZE];
    size_t count;
    LIST_OF(property) properties;
} element;

typedef struct header {
    LIST_OF(element) elements;
    size_t size;
    bool is_ascii, is_big_endian;
} header;

static size_t type_size(const char *type)
{
    static const char *const types[] = {
        [1] = " char uchar int8 uint8 ",
        [2] = " short ushort int16 uint16 ",
        [4] = " int uint int32 uint32 float float32 ",
        [8] = " double float64 ",
    };
    char word[WORD_SIZE + 2];
    (void)snprintf(word, sizeof word, " %s ", type);
    for (size_t size = 1; size < COUNT_OF(types); size *= 2) {
        if (strstr(types[size], word)) {
            return size;
        }
    }
    die("PLY properties of type \"%s\" are not supported", type);
}

static void read_declaration(header *found, char *line)
{
    element added = {.line = line};
    property field = {0};
    char types[2][WORD_SIZE];
    if (sscanf(line, "element %31s %31s", added.name, types[0]) == 2) {
        added.count = strtoul(types[0], NULL, 10);
        list_add(&found->elements, added);
    } else if (sscanf(line, "property list %31s %31s %31s", types[0], types[1], field.name) == 3) {
        field.length_size = type_size(types[0]);
        field.size = type_size(types[1]);
    } else if (sscanf(line, "property %31s %31s", types[0], field.name) == 2) {
        field.size = type_size(types[0]);
    } else if (sscanf(line, "format %31s", types[0]) == 1) {
        found->is_ascii = strcmp(types[0], "ascii") == 0;
        found->is_big_endian = strcmp(types[0], "binary_big_endian") == 0;
    }
    if (field.size > 0 && found->elements.count > 0) {
        list_add(&found->elements.items[found->elements.count - 1].properties, field);
    }
}

static header read_header(const contents *text)
{
    const char *end = strstr(text->bytes, "end_header");
    if (!end || !strchr(end, '\n')) {
        die("its header has no end; the file may be cut short");
    }
    header found = {.size = (size_t)(strchr(end, '\n') + 1 - text->bytes)};
    for (char *line = text->bytes; line < end; line += strcspn(line, "\n") + 1) {
        read_declaration(&found, line);
    }
    return found;
}

/* Steps over one binary element. False if the file ends within it. */
static bool skip_element(const contents *text, const header *layout, const element *kind, size_t *position)
{
    for (size_t i = 0; i < kind->properties.count; i++) {
        const property *field = &kind->properties.items[i];
        size_t length = field->length_size > 0 ? 0 : 1;
        if (field->length_size > text->size - *position) {
            return false;
        }
        for (size_t byte = 0; byte < field->length_size; byte++) {
            length = length << 8 |
                     (uint8_t)text->bytes[*position + (layout->is_big_endian ? byte : field->length_size - 1 - byte)];
        }
        *position += field->length_size;
        if (length > (text->size - *position) / field->size) {
            return false;
        }
        *position += length * field->size;
    }
    return true;
}

/* Each element of an ASCII file has a line to itself. Assimp would take 0 for the numbers that a line lacks. */
static bool skip_line(const contents *text, const element *kind, size_t *position)
{
    const char *word = text->bytes + *position;
    for (size_t i = 0; i < kind->properties.count; i++) {
        const bool is_list = kind->properties.items[i].length_size > 0;
        if (is_list && i > 0 && *word == '\n') { /* Some exporters leave out an empty list at the end. */
            continue;
        }
        const size_t length = is_list ? strtoul(word, NULL, 10) : 0;
        for (size_t k = 0; k <= length; k++) {
            if (*word == '\n' || *word == '\0') {
                return false;
            }
            word += strcspn(word, " \t\n");
            word += strspn(word, " \t");
        }
    }
    word += strcspn(word, "\n");
    *position = (size_t)(word - text->bytes) + (*word == '\n');
    return true;
}

/* Assimp does not step over the data of elements that it does not know, so this also cuts that out. */
static void check_data(contents *text, const header *layout)
{
    static const char *const known[] = {"vertex", "face", "tristrips", "edge", "material"};
    size_t position = layout->size;
    for (size_t e = 0; e < layout->elements.count; e++) {
        const element *kind = &layout->elements.items[e];
        const size_t start = position;
        for (size_t i = 0; i < kind->count && kind->properties.count > 0; i++) {
            if (!(layout->is_ascii ? skip_line(text, kind, &position) : skip_element(text, layout, kind, &position))) {
                die("it has %zu of its %zu elements of kind \"%s\"; the file may be cut short or damaged", i,
                    kind->count, kind->name);
            }
        }
        bool is_known = false;
        for (size_t i = 0; i < COUNT_OF(known); i++) {
            is_known |= strcmp(kind->name, known[i]) == 0;
        }
        if (!is_known) {
            memmove(text->bytes + start, text->bytes + position, text->size - position + 1);
            text->size -= position - start;
            position = start;
        }
    }
}

static bool has_indices(const element *faces)
{
    for (size_t i = 0; i < faces->properties.count; i++) {
        const char *name = faces->properties.items[i].name;
        if (strcmp(name, "vertex_indices") == 0 || strcmp(name, "vertex_index") == 0) {
            return true;
        }
    }
    return false;
}

static const element *find_element(const header *layout, const char *name)
{
    for (size_t i = 0; i < layout->elements.count; i++) {
        if (strcmp(layout->elements.items[i].name, name) == 0) {
            return &layout->elements.items[i];
        }
    }
    return NULL;
}

/* Assimp keeps one triangle of each list of strips. Renamed as faces, the lists come through whole. */
static bool rename_strips(const header *layout)
{
    static const char faces[] = "face     ";
    const element *strips = find_element(layout, "tristrips");
    if (!strips || strips->count == 0) {
        return false;
    }
    if (find_element(layout, "face")) {
        die("triangle strips and faces in one PLY file are not supported");
    }
    memcpy(strstr(strips->line, "tristrips"), faces, sizeof faces - 1);
    return true;
}

/* Assimp would take a first byte of 10 as a part of the header's line ending, unless that is complete. */
static void protect_first_byte(contents *text, const header *layout)
{
    char *line_feed = text->bytes + layout->size - 1;
    if (!layout->is_ascii && line_feed[1] == '\n' && line_feed[-1] != '\r') {
        memmove(line_feed + 1, line_feed, ++text->size - layout->size);
        *line_feed = '\r';
    }
}

bool ply_check(contents *text)
{
    const header layout = read_header(text);
    check_data(text, &layout);
    const element *faces = find_element(&layout, "face");
    if (faces && faces->count > 0 && !has_indices(faces)) {
        reader_warn("its faces are left out: they have no property \"vertex_indices\"");
    }
    const element *edges = find_element(&layout, "edge");
    if (edges && edges->count > 0) {
        reader_warn("PLY edges are not supported, and are left out");
    }
    const bool has_strips = rename_strips(&layout);
    protect_first_byte(text, &layout);
    return has_strips;
}

bool ply_recentre(contents *text, const double centre[3])
{
    const header layout = read_header(text);
    const element *vertices = find_element(&layout, "vertex");
    if (!vertices || vertices != layout.elements.items || vertices->properties.count < 3) {
        return false;
    }
    const bool is_host_big_endian = *(const char *)&(uint16_t){1} == 0;
    for (int axis = 0; axis < 3; axis++) {
        const property *field = &vertices->properties.items[axis];
        const bool is_native_double = field->size == sizeof(double) && layout.is_big_endian == is_host_big_endian;
        if (field->name[0] != 'x' + axis || field->name[1] || field->length_size > 0 ||
            !(layout.is_ascii ? field->size >= sizeof(float) : is_native_double)) {
            return false;
        }
    }
    if (layout.is_ascii) {
        return contents_recentre_lines(text, layout.size, vertices->count, "", centre);
    }
    for (size_t i = 0, position = layout.size; i < vertices->count; i++) {
        double point[3];
        memcpy(point, text->bytes + position, sizeof point);
        memcpy(text->bytes + position, (double[]){point[0] - centre[0], point[1] - centre[1], point[2] - centre[2]},
               sizeof point);
        (void)skip_element(text, &layout, vertices, &position);
    }
    protect_first_byte(text, &layout);
    return true;
}
