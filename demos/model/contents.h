/* A file in memory, with its text in the one form that all of Assimp's parsers read rightly. */
#ifndef DEMOS_MODEL_CONTENTS_H
#define DEMOS_MODEL_CONTENTS_H

#include "model/loader.h"

typedef struct contents {
    char *bytes; /* With a 0 after them. The caller frees them. NULL: the read failed, and errno says why. */
    size_t size;
} contents;

/* Reads and closes a file. The ending of `name` tells its format. */
contents contents_read(const loader *load, FILE *file, const char *name);

bool contents_starts_with(const contents *text, const char *start);

/* Fails or warns if the file seems to be cut short. */
bool contents_check_ending(const loader *load, const contents *text);

#endif
