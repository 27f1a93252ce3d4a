/* The command line that the demos share. */
#ifndef DEMOS_COMMON_OPTIONS_H
#define DEMOS_COMMON_OPTIONS_H

#include "common/basics.h"

typedef struct option {
    const char *name;  /* With its dashes. */
    const char *value; /* What to call its value in the help. NULL: it takes none. */
    const char *help;
    bool (*read)(const char *value, void *user); /* Returns whether the value makes sense. */
} option;

typedef struct command_line {
    const char *name;
    const char *summary;
    bool takes_model;
    const option *options; /* Beside the shared ones. */
    size_t option_count;
    void *user;
    void (*print_more_help)(void); /* May be NULL. */
} command_line;

typedef struct settings {
    const char *name;
    const char *model;     /* May be NULL. */
    const char *recording; /* The folder for the tour's frames. May be NULL. */
    int width, height;
    bool plays_tour; /* It was asked for, or there is no display. */
    char screenshot[4096];
} settings;

/* Exits after --help, and on a mistake. */
settings settings_read(const command_line *line, int argc, char **argv);

#endif
