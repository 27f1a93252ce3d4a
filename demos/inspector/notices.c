/* What the inspector tells its user, in the terminal and in the status line. */
#include "inspector/inspector.h"

#include <stdarg.h>

const char *inspector_write_length(float value, char text[LENGTH_SIZE])
{
    const bool is_large = fabsf(value) >= 99999.0f;
    (void)snprintf(text, LENGTH_SIZE, "%.*g", is_large ? 9 : 5, is_large ? roundf(value) : value);
    return text;
}

const char *inspector_write_coordinate(const document *open, const float point[3], int axis, char text[LENGTH_SIZE])
{
    if (open->model.origin[axis] == 0.0) {
        return inspector_write_length(point[axis], text);
    }
    const double value = open->model.origin[axis] + point[axis];
    const double added_digits = ceil(log10(1.0 + fabs(value) / box_radius(&open->bounds)));
    (void)snprintf(text, LENGTH_SIZE, "%.*g", (int)fmin(5.0 + added_digits, 15.0), value);
    return text;
}

void inspector_say(inspector *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(self->notice, sizeof self->notice, format, arguments);
    va_end(arguments);
    self->is_notice_bad = false;
    demo_say(self->app, "%s", self->notice);
}

/* The status line is short, and the cause comes last. */
static const char *without_folders(const char *error)
{
    const char *start = error;
    for (; *error && strncmp(error, ": ", 2) != 0; error++) {
        start = *error == '/' ? error + 1 : start;
    }
    return start;
}

void inspector_report_error(inspector *self, const char *error)
{
    (void)fprintf(stderr, "error: %s\n", error);
    (void)snprintf(self->notice, sizeof self->notice, "%s", without_folders(error));
    self->is_notice_bad = true;
}
