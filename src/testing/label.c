#include "testing/label.h"

#include "base/strict_math.h"

#include <inttypes.h>
#include <stdio.h>

octo_label octo_label_of(const octo_scene *scene, octo_object object)
{
    if (object == OCTO_NONE) {
        return (octo_label){"scene"};
    }
    if (!octo_object_exists(scene, object)) {
        return (octo_label){"(destroyed)"};
    }
    octo_label label = {""};
    const char *name = octo_object_name(scene, object);
    if (name[0] == '\0') {
        (void)snprintf(label.text, sizeof label.text, "#%" PRIu64, object);
    }
    for (size_t i = 0; name[i] != '\0' && i + 1 < sizeof label.text; i++) {
        label.text[i] = name[i];
        if ((unsigned char)name[i] < ' ' || name[i] == '\x7f') {
            label.text[i] = '?';
        }
    }
    return label;
}
