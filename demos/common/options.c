#include "common/options.h"

#include "model/plain_text.h"

enum { SMALLEST_SIDE = 64, LARGEST_SIDE = 8192 };

static bool read_size(const char *value, void *user)
{
    settings *chosen = user;
    char *end = NULL;
    const long width = strtol(value, &end, 10);
    const long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    chosen->width = (int)width;
    chosen->height = (int)height;
    return *end == '\0' && width >= SMALLEST_SIDE && width <= LARGEST_SIDE && height >= SMALLEST_SIDE &&
           height <= LARGEST_SIDE;
}

static bool read_screenshot(const char *value, void *user)
{
    settings *chosen = user;
    return *value &&
           snprintf(chosen->screenshot, sizeof chosen->screenshot, "%s", value) < (int)sizeof chosen->screenshot;
}

static bool read_tour(const char *value, void *user)
{
    (void)value;
    ((settings *)user)->plays_tour = true;
    return true;
}

static bool read_recording(const char *value, void *user)
{
    settings *chosen = user;
    chosen->recording = value;
    chosen->plays_tour = true;
    return *value && strlen(value) < sizeof chosen->screenshot;
}

static const option shared_options[] = {
    {"--size", "WIDTHxHEIGHT", "the window's size, each from 64 to 8192 (default 1280x720)", read_size},
    {"--tour", NULL, "play the scripted tour with no window, as happens with no display", read_tour},
    {"--screenshot", "FILE", "where the tour and F12 save their PNG", read_screenshot},
    {"--record", "FOLDER", "play the tour at 20 frames a second, and save each there as a PNG", read_recording},
    {"--help", NULL, "print this", NULL},
};

static void print_options(const option *options, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const int padding = 22 - (int)strlen(options[i].name);
        printf("  %s %-*s %s\n", options[i].name, padding, options[i].value ? options[i].value : "", options[i].help);
    }
}

static _Noreturn void print_help(const command_line *line)
{
    printf("usage: %s [OPTION]...%s\n%s\n\n", line->name, line->takes_model ? " [MODEL]" : "", line->summary);
    print_options(line->options, line->option_count);
    print_options(shared_options, COUNT_OF(shared_options));
    if (line->print_more_help) {
        line->print_more_help();
    }
    exit(EXIT_SUCCESS);
}

static _Noreturn void refuse(const char *argument, const char *problem)
{
    char shown[256];
    plain_text_copy(shown, sizeof shown, argument);
    die("\"%s\" %s; try --help", shown, problem);
}

static const option *find_option(const option *options, size_t count, const char *argument)
{
    const size_t length = strcspn(argument, "=");
    for (size_t i = 0; i < count; i++) {
        if (strlen(options[i].name) == length && strncmp(options[i].name, argument, length) == 0) {
            return &options[i];
        }
    }
    return NULL;
}

/* Returns how many arguments the option took. */
static int read_option(const command_line *line, char *const *arguments, settings *chosen)
{
    const option *shared = find_option(shared_options, COUNT_OF(shared_options), arguments[0]);
    const option *found = shared ? shared : find_option(line->options, line->option_count, arguments[0]);
    if (strcmp(arguments[0], "-h") == 0 || (found && !found->read)) {
        print_help(line);
    }
    const char *equals = strchr(arguments[0], '=');
    if (!found || (equals && !found->value)) {
        refuse(arguments[0], "is not an option");
    }
    const char *value = equals ? equals + 1 : arguments[1];
    if (found->value && !value) {
        die("%s needs %s; try --help", found->name, found->value);
    }
    if (!found->read(value, shared ? chosen : line->user)) {
        char problem[128];
        (void)snprintf(problem, sizeof problem, "does not fit %s %s", found->name, found->value);
        refuse(value ? value : "", problem);
    }
    return found->value && !equals ? 2 : 1;
}

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

static bool may_have_display(void)
{
#ifdef __APPLE__
    return true;
#else
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") || is_set("SDL_VIDEODRIVER");
#endif
}

settings settings_read(const command_line *line, int argc, char **argv)
{
    settings chosen = {.name = line->name, .width = 1280, .height = 720, .plays_tour = !may_have_display()};
    (void)snprintf(chosen.screenshot, sizeof chosen.screenshot, "%s.png", line->name);
    bool has_options_ended = false;
    for (int i = 1; i < argc;) {
        if (!has_options_ended && strcmp(argv[i], "--") == 0) {
            has_options_ended = true;
            i++;
        } else if (!has_options_ended && argv[i][0] == '-') {
            i += read_option(line, &argv[i], &chosen);
        } else if (line->takes_model && !chosen.model) {
            chosen.model = argv[i++];
        } else {
            refuse(argv[i], "is one argument too many");
        }
    }
    return chosen;
}
