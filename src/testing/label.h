/* Objects as they appear in a line of text. */
#ifndef OCTO_TESTING_LABEL_H
#define OCTO_TESTING_LABEL_H

#include <octopick/object.h>

typedef struct octo_label {
    char text[256];
} octo_label;

/* The object's name, cut to fit and with '?' for control characters. event_log.h has the labels of the nameless. */
octo_label octo_label_of(const octo_scene *scene, octo_object object);

#endif
