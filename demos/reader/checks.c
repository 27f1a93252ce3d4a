/* Notices what Assimp would show in part without a word, or loop on for ever. */
#include "reader/contents.h"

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
 * Assimp 5.2 frees a 3MF file's images twice, and most such files have a preview. So this spoils their names in the
 * ZIP directory, whose entries have the length of their name at byte 28, and the name at byte 46.
 */
static void check_3mf(contents *text)
{
    size_t models = 0;
    for (size_t start = 0; start + 46 < text->size; start++) {
        char *entry = text->bytes + start;
        const size_t length = (uint8_t)entry[28] | (size_t)(uint8_t)entry[29] << 8;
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
        reader_suspect("3MF objects in further model parts (the production extension) are not supported");
        reader_warn("3MF objects in further model parts (the production extension) are left out");
    }
}

void contents_check(contents *text, const char *name)
{
    if (has_extension(name, "3mf")) {
        check_3mf(text);
    } else if (contents_starts_with(text, "ISO-10303-21")) {
        check_ifc_schema(text);
        check_closing(text, "END-ISO-10303-21");
    } else if (contents_starts_with(text, "solid") && strlen(text->bytes) == text->size) {
        check_closing(text, "endsolid");
    } else if (strstr(text->bytes, "\ncstype ")) {
        reader_suspect("OBJ's free-form curves and surfaces are not supported");
        reader_warn("OBJ's free-form curves and surfaces are not supported, and are left out");
    }
}
