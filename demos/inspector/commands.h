/* All that the inspector can be told to do. The keys, the toolbar and both kinds of help come from these tables. */
#ifndef DEMOS_INSPECTOR_COMMANDS_H
#define DEMOS_INSPECTOR_COMMANDS_H

#include "common/widgets.h"
#include "inspector/inspector.h"

typedef struct command {
    const char *label; /* On the toolbar. NULL: it has no button. */
    const char *key_name;
    const char *help;
    SDL_Keycode key;
    bool needs_control;
    bool starts_group;
    void (*run)(inspector *self, int argument);
    bool (*is_on)(const inspector *self, int argument); /* May be NULL. */
    int argument;
} command;

extern const command commands[];
extern const size_t command_count;
extern const hint gestures[];
extern const size_t gesture_count;

void commands_run(inspector *self, const command *chosen);
void commands_handle_key(inspector *self, const SDL_KeyboardEvent *event);
void commands_print_help(void);

#endif
