/* Objects as they appear in a line of text. */
#ifndef OCTO_INTERACTION_LABEL_H
#define OCTO_INTERACTION_LABEL_H

#include <octopick/object.h>

typedef struct octo_label {
    char text[256];
} octo_label;

/* The name, cut to fit and with '?' for control characters, or else what event_log.h says. */
octo_label octo_label_of(const octo_scene *scene, octo_object object);

#endif
