/* Moves the vertices in a text file before Assimp sees them. */
#include "reader/contents.h"

#include <stdlib.h>
#include <string.h>

typedef LIST_OF(char) text_list;

static void append(text_list *text, const char *bytes, size_t size)
{
    list_reserve(text, text->count + size + 1);
    memcpy(text->items + text->count, bytes, size);
    text->count += size;
}

bool contents_recentre_lines(contents *text, size_t start, size_t line_count, const char *prefix,
                             const double centre[3])
{
    text_list moved = {0};
    append(&moved, text->bytes, start);
    for (char *next = text->bytes + start; *next; line_count -= line_count > 0) {
        const size_t length = strlen(prefix);
        if (line_count > 0 && strncmp(next, prefix, length) == 0 && (length == 0 || strchr(" \t", next[length]))) {
            append(&moved, prefix, length);
            next += length;
            for (int axis = 0; axis < 3; axis++) {
                char number[32];
                const double value = strtod(next, &next) - centre[axis];
                append(&moved, number,
                       (size_t)snprintf(number, sizeof number, "%s%.9g", length || axis ? " " : "", value));
            }
            if (!strchr(" \t\n", *next)) {
                free(moved.items);
                return false;
            }
        }
        const size_t rest = strcspn(next, "\n");
        append(&moved, next, rest);
        append(&moved, "\n", 1);
        next += rest + (next[rest] != '\0');
    }
    free(text->bytes);
    *text = (contents){moved.items, moved.count};
    return true;
}

bool contents_recentre(contents *text, const char *name, const double centre[3])
{
    const bool is_obj = has_extension(name, "obj");
    return (is_obj || has_extension(name, "stl")) && strlen(text->bytes) == text->size &&
           contents_recentre_lines(text, 0, SIZE_MAX, is_obj ? "v" : "vertex", centre);
}
