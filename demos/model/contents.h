/* A file in memory, with its text in the one form that all of Assimp's parsers read rightly. */
#ifndef DEMOS_MODEL_CONTENTS_H
#define DEMOS_MODEL_CONTENTS_H

#include "model/loader.h"

typedef struct contents {
    char *bytes; /* The caller frees them. NULL: the read failed, and errno says why. */
    size_t size;
} contents;

/* Reads and closes a file. The ending of `name` tells its format. */
contents contents_read(const loader *load, FILE *file, const char *name);

#endif
