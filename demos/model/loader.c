#include "model/loader.h"

#include "model/plain_text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A long path gives up its start, so that the file's name and the cause both fit. */
static void write_line(const loader *load, const char *cause, char line[MODEL_MESSAGE_SIZE])
{
    const size_t room = MODEL_MESSAGE_SIZE / 2;
    const size_t length = strlen(load->path);
    char raw[2 * MODEL_MESSAGE_SIZE];
    (void)snprintf(raw, sizeof raw, "%s%s: %s", length > room ? "..." : "",
                   load->path + (length > room ? length - room : 0), cause);
    plain_text_copy(line, MODEL_MESSAGE_SIZE, raw);
}

bool loader_fail(const loader *load, const char *format, ...)
{
    char cause[MODEL_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    write_line(load, cause, load->result->error);
    return false;
}

void loader_warn(const loader *load, const char *cause)
{
    if (load->options.on_warning) {
        char line[MODEL_MESSAGE_SIZE];
        write_line(load, cause, line);
        load->options.on_warning(line, load->options.user);
    }
}

bool loader_progress(const loader *load, const char *stage, float fraction)
{
    return !load->options.on_progress || load->options.on_progress(stage, fraction, load->options.user) ||
           loader_fail(load, "loading was cancelled");
}

void asset_block_release(asset_block *block)
{
    if (block && atomic_fetch_sub(&block->references, 1) == 1) {
        free(block);
    }
}
