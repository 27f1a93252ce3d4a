/* What the reader program writes to its standard output. Its arguments are a path, seconds and mebibytes. */
#ifndef DEMOS_MODEL_PROTOCOL_H
#define DEMOS_MODEL_PROTOCOL_H

#include <stddef.h>

typedef enum message_kind {
    MESSAGE_PROGRESS, /* The text is the stage. One comes every few milliseconds, however stuck the reading is. */
    MESSAGE_WARNING,
    MESSAGE_SUSPICION, /* The text is the likely cause of any failure from here on. */
    MESSAGE_FAILURE,
    MESSAGE_ASSET /* `size` bytes follow: the arrays in the order of asset_visit(), each padded. */
} message_kind;

typedef struct message {
    message_kind kind;
    float fraction;
    size_t size;
    char text[496];
} message;

static inline size_t protocol_padded(size_t size)
{
    return (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

#endif
