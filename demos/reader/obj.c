/* Rewrites the lines that Assimp's OBJ parser gets wrong. It drops a vertex that it cannot read, and so shifts the
 * rest. */
#include "reader/contents.h"

#include <string.h>

static const char blanks[] = " \t";

static bool has_keyword(const char *line, const char *keyword)
{
    const size_t length = strlen(keyword);
    return strncmp(line, keyword, length) == 0 && (line[length] == ' ' || line[length] == '\t');
}

/* Assimp ends an object's name at its first blank. A control character passes, and later becomes a space. */
static void join_name(char *line)
{
    for (char *next = line + 1 + strspn(line + 1, blanks); *next != '\n'; next++) {
        *next = (char)(strchr(blanks, *next) ? '\x1f' : *next);
    }
}

/* Copies up to `most` words after the keyword, without any comment, and with a 0 before a leading point. */
static size_t copy_words(text_list *mended, const char *line, size_t most)
{
    size_t count = 0;
    for (; count <= most && *line != '\n' && *line != '#'; count++) {
        const size_t length = strcspn(line, " \t\n#");
        text_append(mended, " 0", count == 0 ? 0 : 1 + (size_t)(*line == '.'));
        text_append(mended, line, length);
        line += length + strspn(line + length, blanks);
    }
    return count - 1;
}

/* Assimp takes a position, one with a weight, or one with a colour. Some exporters add an alpha or other numbers. */
static void copy_vertex(text_list *mended, const char *line, size_t number)
{
    const size_t start = mended->count;
    const size_t count = copy_words(mended, line, 6);
    if (count < 3) {
        die("vertex %zu has %zu coordinates, not 3", number, count);
    }
    if (count == 5) {
        mended->count = start;
        (void)copy_words(mended, line, 3);
    }
}

/* A backslash joins a line to the next, unless it ends a comment. Returns the new end. */
static char *join_continued(const char *line, char *end)
{
    while (end[-1] == '\\') {
        end[-1] = ' ';
        if (end[1] && !memchr(line, '#', (size_t)(end - line))) {
            *end = ' ';
            end = strchr(end, '\n');
        }
    }
    return end;
}

void obj_mend(contents *text)
{
    text_list mended = {0};
    list_reserve(&mended, text->size + 2); /* It seldom grows. */
    size_t vertices = 0;
    for (char *line = text->bytes, *end; (end = strchr(line, '\n')); line = end + 1) {
        if (has_keyword(line, "o")) {
            join_name(line);
        }
        end = join_continued(line, end);
        if (has_keyword(line, "v")) {
            copy_vertex(&mended, line, ++vertices);
        } else if (line[0] == 'v' || has_keyword(line, "f") || has_keyword(line, "l") || has_keyword(line, "p")) {
            (void)copy_words(&mended, line, SIZE_MAX);
        } else {
            text_append(&mended, line, (size_t)(end - line));
        }
        text_append(&mended, "\n", 1);
    }
    contents_replace(text, mended);
}
