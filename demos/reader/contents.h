/* A file in memory. */
#ifndef DEMOS_READER_CONTENTS_H
#define DEMOS_READER_CONTENTS_H

#include "reader/reader.h"

typedef struct contents {
    char *bytes; /* With two zeros after them. */
    size_t size;
} contents;

typedef LIST_OF(char) text_list;

/* Reads and closes a file. */
contents contents_read(FILE *file);

/* Puts text in the one form that all of Assimp's parsers read rightly. The ending of `name` tells its format. */
contents contents_tidy(contents text, const char *name);
void obj_mend(contents *text); /* A step of that, for text whose lines are tidy. */

void text_append(text_list *text, const char *bytes, size_t size);
void contents_replace(contents *text, text_list replacement);

bool contents_starts_with(const contents *text, const char *start);
size_t little_endian(const char *bytes, size_t size);
bool contains_any(const char *text, const char *const *parts, size_t count);
bool has_extension(const char *name, const char *extension);

/* Dies or warns where Assimp would misread a file, or mends it. */
void contents_check(contents *text, const char *name);

/* These subtract a point from vertices, in double precision. False if that cannot be done for this file. */
bool contents_recentre(contents *text, const char *name, const double centre[3]); /* OBJ and ASCII STL. */
/* The three numbers after `prefix`, on each line that has it among the `line_count` from byte `start`. */
bool contents_recentre_lines(contents *text, size_t start, size_t line_count, const char *prefix,
                             const double centre[3]);

/* ply.c does the same for PLY. ply_check() returns true if the file's faces are now really triangle strips. */
bool ply_check(contents *text);
bool ply_recentre(contents *text, const double centre[3]);

#endif
