/* Text from outside, made safe to show and to print. */
#ifndef DEMOS_MODEL_PLAIN_TEXT_H
#define DEMOS_MODEL_PLAIN_TEXT_H

#include <stddef.h>
#include <stdint.h>

/* Reads one character and steps past it. A byte that is not part of valid UTF-8 is taken as Latin-1. */
uint32_t plain_text_next(const char **text);

/* Writes a character as UTF-8, and returns the number of bytes. */
size_t plain_text_encode(uint32_t character, char bytes[4]);

/* Copies as much as fits, as one line of valid UTF-8 in which control characters have become spaces. */
void plain_text_copy(char *copy, size_t size, const char *text);

#endif
