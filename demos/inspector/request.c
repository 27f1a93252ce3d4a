#include "inspector/request.h"

#include "common/window.h"
#include "inspector/commands.h"

static bool read_pick(const char *value, void *user)
{
    char *comma = NULL;
    char *end = NULL;
    const float x = strtof(value, &comma);
    if (comma == value || *comma != ',') {
        return false;
    }
    const float y = strtof(comma + 1, &end);
    list_add(&((request *)user)->picks, ((vec2s){{x, y}}));
    return end != comma + 1 && *end == '\0' && isfinite(x) && isfinite(y);
}

static bool read_method(const char *value, void *user)
{
    for (int i = 0; i < METHOD_COUNT; i++) {
        if (SDL_strcasecmp(value, method_names[i]) == 0) {
            ((request *)user)->method = (method)i;
            return true;
        }
    }
    return false;
}

static bool read_orthographic(const char *value, void *user)
{
    (void)value;
    ((request *)user)->is_orthographic = true;
    return true;
}

static bool read_up(const char *value, void *user)
{
    ((request *)user)->up = (char)SDL_tolower(value[0]);
    return SDL_strcasecmp(value, "y") == 0 || SDL_strcasecmp(value, "z") == 0;
}

static bool read_amount(const char *value, float *amount)
{
    char *end = NULL;
    *amount = strtof(value, &end);
    return end != value && *end == '\0' && *amount >= 0.0f && *amount < 1e9f;
}

static bool read_animation(const char *value, void *user)
{
    float number = 0.0f;
    const bool is_valid = read_amount(value, &number) && number >= 1.0f && number == floorf(number);
    ((request *)user)->animation = is_valid ? (size_t)number : 0;
    return is_valid;
}

static bool read_time(const char *value, void *user)
{
    ((request *)user)->has_time = true;
    return read_amount(value, &((request *)user)->seconds);
}

static bool read_time_limit(const char *value, void *user)
{
    return read_amount(value, &((request *)user)->limits.time_limit);
}

static bool read_memory_limit(const char *value, void *user)
{
    return read_amount(value, &((request *)user)->limits.memory_limit);
}

request request_read(int argc, char **argv)
{
    static const option options[] = {
        {"--pick", "X,Y", "print what is at this pixel, with no window; may be repeated", read_pick},
        {"--by", "boxes|triangles|gpu", "how to pick (default triangles)", read_method},
        {"--orthographic", NULL, "start without perspective", read_orthographic},
        {"--up", "y|z", "the axis that points up (default: the format's)", read_up},
        {"--animation", "NUMBER", "which animation to show (default 1)", read_animation},
        {"--time", "SECONDS", "hold the animation at this time", read_time},
        {"--time-limit", "SECONDS", "the CPU time that reading a file may take", read_time_limit},
        {"--memory-limit", "MIB", "the memory that reading a file may take", read_memory_limit},
    };
    request asked = {0};
    const command_line line = {
        .name = "inspector",
        .summary =
            "Views and rearranges a glTF, GLB, OBJ, STL, PLY, FBX, Collada or IFC file, or any that Assimp reads.",
        .takes_model = true,
        .options = options,
        .option_count = COUNT_OF(options),
        .user = &asked,
        .print_more_help = commands_print_help,
    };
    const settings chosen = settings_read(&line, argc, argv);
    asked.settings = chosen;
    return asked;
}

void request_apply(const request *asked, document *open)
{
    open->is_z_up = asked->up ? asked->up == 'z' : open->is_z_up;
    if (asked->animation > 0 || asked->has_time) {
        const size_t index = asked->animation > 0 ? asked->animation - 1 : 0;
        const size_t count = open->model.asset->animations.count;
        if (index >= count) {
            const char *name = asked->settings.model;
            document_close(open);
            die("%s: there is no animation %zu; it has %zu", name, index + 1, count);
        }
        document_pose(open, index, asked->seconds);
    }
}

static void pick_on_gpu(const request *asked, octo_scene *scene, const octo_camera *camera, octo_hit *hits)
{
    (void)window_open(&(settings){.name = "inspector", .width = 64, .height = 64, .plays_tour = true});
    octo_gl_picker *picker = NULL;
    must(octo_gl_picker_create(scene, &(octo_gl_picker_desc){.get_proc_address = SDL_GL_GetProcAddress}, &picker));
    const octo_gl_batch_desc batch = {
        .camera = camera, .pixels = (const float *)asked->picks.items, .count = asked->picks.count};
    octo_ticket ticket = 0;
    bool is_ready = false;
    must(octo_gl_picker_submit(picker, &batch, &ticket));
    must(octo_gl_picker_wait(picker, ticket));
    must(octo_gl_picker_poll(picker, ticket, hits, asked->picks.count, NULL, &is_ready));
    octo_gl_picker_destroy(picker);
}

static void print_hit(const document *open, vec2s pixel, const octo_hit *hit)
{
    printf("%g,%g: ", pixel.x, pixel.y);
    if (hit->outcome == OCTO_HIT) {
        char place[128];
        picking_describe(open, hit, place, sizeof place);
        printf("\"%s\" %s, distance %s\n", octo_object_name(open->scene, hit->object), place, LENGTH(hit->distance));
    } else {
        printf("nothing\n");
    }
}

void request_print_picks(const request *asked)
{
    if (!asked->settings.model) {
        die("--pick needs a model file; try --help");
    }
    loading load;
    document open;
    loading_start(&load, asked->settings.model, &asked->limits);
    if (!loading_finish(&load, &open)) {
        die("%s", open.model.error);
    }
    request_apply(asked, &open);
    octo_camera camera = {.viewport = {0.0f, 0.0f, (float)asked->settings.width, (float)asked->settings.height}};
    orbit view = document_first_view(&open, &camera.viewport);
    view.is_orthographic = asked->is_orthographic;
    orbit_aim(&view, &camera);

    const vec2s *pixels = asked->picks.items;
    const octo_pick_options options = {.precision = picking_precision(asked->method)};
    octo_hit *hits = allocate(asked->picks.count, sizeof *hits);
    if (asked->method == METHOD_GPU) {
        pick_on_gpu(asked, open.scene, &camera, hits);
    }
    for (size_t i = 0; i < asked->picks.count; i++) {
        if (asked->method != METHOD_GPU) {
            must(octo_pick_screen(open.scene, &camera, pixels[i].x, pixels[i].y, &options, &hits[i]));
        }
        print_hit(&open, pixels[i], &hits[i]);
    }
    free(hits);
    document_close(&open);
}
