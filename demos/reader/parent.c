#include "model/protocol.h"
#include "reader/reader.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static FILE *pipe_out;
static const char *_Atomic current_stage = "Opening";
static _Atomic float current_fraction;

/* Assimp prints to the standard output now and then, so the pipe moves out of its way. */
void parent_connect(void)
{
    static char buffer[1 << 16]; /* So that the watchdog needs no heap, which may be corrupt. */
    pipe_out = fdopen(dup(STDOUT_FILENO), "wb");
    if (!pipe_out || setvbuf(pipe_out, buffer, _IOFBF, sizeof buffer) != 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) {
        _Exit(EXIT_FAILURE);
    }
}

static void send_message(const message *sent)
{
    if (fwrite(sent, sizeof *sent, 1, pipe_out) != 1 || fflush(pipe_out) != 0) {
        _Exit(EXIT_FAILURE); /* The parent has gone. */
    }
}

static void send_text(message sent, const char *text)
{
    (void)snprintf(sent.text, sizeof sent.text, "%s", text);
    send_message(&sent);
}

/* For a variadic function whose last parameter is `format`. */
#define WRITE_TEXT(sent, format)                                                                                       \
    do {                                                                                                               \
        va_list arguments;                                                                                             \
        va_start(arguments, format);                                                                                   \
        (void)vsnprintf((sent).text, sizeof(sent).text, format, arguments);                                            \
        va_end(arguments);                                                                                             \
    } while (0)

void die(const char *format, ...)
{
    message sent = {.kind = MESSAGE_FAILURE};
    WRITE_TEXT(sent, format);
    send_message(&sent);
    _Exit(EXIT_FAILURE);
}

void reader_warn(const char *format, ...)
{
    message sent = {.kind = MESSAGE_WARNING};
    WRITE_TEXT(sent, format);
    send_message(&sent);
}

void reader_omit(const char *format, ...)
{
    message sent = {.kind = MESSAGE_WARNING};
    WRITE_TEXT(sent, format);
    send_message(&sent);
    reader_suspect(sent.text);
}

void reader_suspect(const char *cause_of_any_failure)
{
    send_text((message){.kind = MESSAGE_SUSPICION}, cause_of_any_failure);
}

/* The lock keeps an old stage from arriving after a new one. */
void parent_send_progress(void)
{
    flockfile(pipe_out);
    send_text((message){.kind = MESSAGE_PROGRESS, .fraction = current_fraction}, current_stage);
    funlockfile(pipe_out);
}

void reader_progress(const char *stage, float fraction)
{
    current_fraction = fraction;
    if (atomic_exchange(&current_stage, stage) != stage) {
        parent_send_progress();
    }
}

static void *measure_array(void *items, size_t count, size_t item_size, void *total)
{
    *(size_t *)total += protocol_padded(count * item_size);
    return items;
}

static void *send_array(void *items, size_t count, size_t item_size, void *user)
{
    (void)user;
    const size_t padding = protocol_padded(count * item_size) - count * item_size;
    const bool is_sent =
        fwrite(items, item_size, count, pipe_out) == count && fwrite(&(double){0}, 1, padding, pipe_out) == padding;
    return is_sent ? items : NULL;
}

void parent_send_asset(asset *made)
{
    message sent = {.kind = MESSAGE_ASSET};
    (void)asset_visit(made, measure_array, &sent.size);
    flockfile(pipe_out); /* For good: nothing may come between the arrays. */
    send_message(&sent);
    _Exit(asset_visit(made, send_array, NULL) && fflush(pipe_out) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}
