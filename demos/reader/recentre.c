/* Moves the vertices in a text file before Assimp sees them. */
#include "reader/contents.h"

#include <stdlib.h>
#include <string.h>

bool contents_recentre_lines(contents *text, size_t start, size_t line_count, const char *prefix,
                             const double centre[3])
{
    text_list moved = {0};
    text_append(&moved, text->bytes, start);
    for (char *next = text->bytes + start; *next; line_count -= line_count > 0) {
        const size_t length = strlen(prefix);
        if (line_count > 0 && strncmp(next, prefix, length) == 0 && (length == 0 || strchr(" \t", next[length]))) {
            text_append(&moved, prefix, length);
            next += length;
            for (int axis = 0; axis < 3; axis++) {
                char number[32];
                const double value = strtod(next, &next) - centre[axis];
                text_append(&moved, number,
                            (size_t)snprintf(number, sizeof number, "%s%.9g", length || axis ? " " : "", value));
            }
            if (!strchr(" \t\n", *next)) {
                free(moved.items);
                return false;
            }
        }
        const size_t rest = strcspn(next, "\n");
        text_append(&moved, next, rest);
        text_append(&moved, "\n", 1);
        next += rest + (next[rest] != '\0');
    }
    contents_replace(text, moved);
    return true;
}

bool contents_recentre(contents *text, const char *name, const double centre[3])
{
    const bool is_obj = has_extension(name, "obj");
    return (is_obj || has_extension(name, "stl")) && strlen(text->bytes) == text->size &&
           contents_recentre_lines(text, 0, SIZE_MAX, is_obj ? "v" : "vertex", centre);
}
