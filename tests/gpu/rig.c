#include "rig.h"

#include "faults.h"

#include <SDL.h>

/* Mesa numbers objects from 1, and no test makes this many. */
enum { HIGHEST_NAME = 4096 };

static bool is_context(const char *name)
{
    const char *kind = SDL_getenv("TEST_CONTEXT");
    return kind && SDL_strcmp(kind, name) == 0;
}

bool is_es(void)
{
    return is_context("es");
}

int open_context(void **state)
{
    (void)state;
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        const int desktop =
            is_context("compatibility") ? SDL_GL_CONTEXT_PROFILE_COMPATIBILITY : SDL_GL_CONTEXT_PROFILE_CORE;
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, is_es() ? SDL_GL_CONTEXT_PROFILE_ES : desktop);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_es() ? 0 : 3);
        SDL_Window *window = SDL_CreateWindow("test", 0, 0, 64, 64, SDL_WINDOW_OPENGL);
        if (window && SDL_GL_CreateContext(window)) {
            print_message("%s, %s\n", glGetString(GL_VERSION), glGetString(GL_RENDERER));
            return 0;
        }
    }
    print_error("No OpenGL context: %s\n", SDL_GetError());
    return -1;
}

static size_t count_gl_objects(void)
{
    const PFNGLISBUFFERPROC kinds[] = {glIsBuffer,       glIsFramebuffer, glIsProgram,    glIsShader,
                                       glIsRenderbuffer, glIsTexture,     glIsVertexArray};
    size_t count = fences_alive();
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        for (GLuint name = 1; name <= HIGHEST_NAME; name++) {
            count += kinds[kind](name);
        }
    }
    return count;
}

octo_status make_picker(rig *on, size_t cache_size, octo_gl_picker **picker)
{
    const octo_gl_picker_desc desc = {
        .get_proc_address = faulty_loader, .cache_size = cache_size, .allocator = &on->allocator};
    return octo_gl_picker_create(on->scene, &desc, picker);
}

int rig_setup(void **state)
{
    rig *on = test_calloc(1, sizeof *on);
    *faults() = (gl_faults){0};
    on->gl_objects = count_gl_objects();
    on->allocator = counting_allocator(&on->counts);
    on->camera = stage_orthographic();
    assert_ok(octo_scene_create(NULL, &on->scene));
    assert_ok(make_picker(on, 0, &on->picker));
    *state = on;
    return 0;
}

int rig_teardown(void **state)
{
    rig *on = *state;
    octo_gl_picker_destroy(on->picker);
    octo_scene_destroy(on->scene);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_int_equal(count_gl_objects(), on->gl_objects);
    assert_int_equal(on->counts.live_bytes, 0);
    test_free(on);
    return 0;
}

octo_ticket submit_pixel(const rig *on, float x, float y, const octo_pick_options *options)
{
    const float pixel[2] = {x, y};
    const octo_gl_batch_desc desc = {.camera = &on->camera, .pixels = pixel, .count = 1, .options = options};
    octo_ticket ticket = 0;
    assert_ok(octo_gl_picker_submit(on->picker, &desc, &ticket));
    return ticket;
}

size_t collect(const rig *on, octo_ticket ticket, octo_hit *hits, size_t capacity)
{
    size_t count = 0;
    bool ready = false;
    assert_ok(octo_gl_picker_wait(on->picker, ticket));
    assert_ok(octo_gl_picker_poll(on->picker, ticket, hits, capacity, &count, &ready));
    assert_true(ready);
    return count;
}

octo_hit gpu_pick(const rig *on, float x, float y, const octo_pick_options *options)
{
    octo_hit hit;
    assert_int_equal(collect(on, submit_pixel(on, x, y, options), &hit, 1), 1);
    return hit;
}

size_t gpu_select(const rig *on, octo_rect rectangle, octo_hit *hits, size_t capacity)
{
    const octo_gl_batch_desc desc = {.camera = &on->camera, .rectangle = &rectangle};
    octo_ticket ticket = 0;
    assert_ok(octo_gl_picker_submit(on->picker, &desc, &ticket));
    return collect(on, ticket, hits, capacity);
}

octo_gl_stats stats_of(const rig *on)
{
    octo_gl_stats stats;
    assert_ok(octo_gl_picker_get_stats(on->picker, &stats));
    return stats;
}

octo_alpha_mask *right_half_mask(void)
{
    const octo_pixels pixels = {
        .bytes = (const uint8_t[]){0, 255}, .width = 2, .height = 1, .format = OCTO_PIXELS_ALPHA};
    octo_alpha_mask *mask = NULL;
    assert_ok(octo_alpha_mask_create(&pixels, NULL, &mask));
    return mask;
}
