/* Notices files that are cut short, which Assimp would show in part without a word, or loop on for ever. */
#include "model/contents.h"

#include <stdlib.h>
#include <string.h>

/* The end of the text, with room for a closing line and some blank ones after it. */
static const char *tail_of(const contents *text)
{
    return text->bytes + (text->size > 1024 ? text->size - 1024 : 0);
}

/* Each element of an ASCII file has a line to itself. */
static bool check_ply(const loader *load, const contents *text)
{
    const char *body = strstr(text->bytes, "end_header");
    if (!body) {
        return loader_fail(load, "its header has no end; the file may be cut short");
    }
    if (!strstr(text->bytes, "format ascii")) {
        return true;
    }
    size_t promised = 0;
    for (const char *line = strstr(text->bytes, "\nelement "); line && line < body; line = strstr(line, "\nelement ")) {
        line += strlen("\nelement ");
        promised += strtoul(line + strcspn(line, " \t"), NULL, 10);
    }
    size_t found = 0;
    for (const char *end = strchr(body, '\n'); end && end[1]; end = strchr(end + 1, '\n')) {
        found++;
    }
    return found >= promised ||
           loader_fail(load, "it has %zu of its %zu elements; the file may be cut short", found, promised);
}

bool contents_check_ending(const loader *load, const contents *text)
{
    if (contents_starts_with(text, "ply") || contents_starts_with(text, "PLY")) {
        return check_ply(load, text);
    }
    const char *closing = NULL;
    if (contents_starts_with(text, "ISO-10303-21")) {
        closing = "END-ISO-10303-21";
    } else if (contents_starts_with(text, "solid") && strlen(text->bytes) == text->size) {
        closing = "endsolid";
    }
    if (closing && !strstr(tail_of(text), closing)) {
        loader_warn(load, "it does not end with %s; the file may be cut short", closing);
    }
    return true;
}
