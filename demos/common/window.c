#include "common/window.h"

#include "common/opengl.h"

#include <errno.h>
#include <stb_image_write.h>

static void start_video(settings *chosen)
{
    (void)SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    (void)SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!chosen->plays_tour && SDL_Init(SDL_INIT_VIDEO) == 0) {
        const char *driver = SDL_GetCurrentVideoDriver();
        if (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0) {
            return;
        }
        SDL_Quit();
    }
    chosen->plays_tour = true;
    if (SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1) != 0 || SDL_Init(SDL_INIT_VIDEO) != 0) {
        die("SDL has no video: %s", SDL_GetError());
    }
}

SDL_Window *window_open(settings *chosen)
{
    start_video(chosen);
    (void)SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    (void)SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    (void)SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    (void)SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    (void)SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    (void)SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    char title[64];
    (void)snprintf(title, sizeof title, "Octopick %s", chosen->name);
    SDL_Window *window =
        SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, chosen->width, chosen->height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window || !SDL_GL_CreateContext(window)) {
        die("no window with OpenGL 3.3: %s", SDL_GetError());
    }
    (void)SDL_GL_SetSwapInterval(1);
    return window;
}

static void write_bytes(void *file, void *bytes, int size)
{
    (void)fwrite(bytes, 1, (size_t)size, file);
}

static bool write_png(const char *path, const uint8_t *pixels, int width, int height)
{
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    stbi_flip_vertically_on_write(true);
    const bool is_written = stbi_write_png_to_func(write_bytes, file, width, height, 3, pixels, 0) && !ferror(file);
    return fclose(file) == 0 && is_written;
}

bool window_save_png(SDL_Window *window, const char *path)
{
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    uint8_t *pixels = allocate((size_t)width * (size_t)height, 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    const bool is_saved = write_png(path, pixels, width, height);
    if (is_saved) {
        printf("saved %s\n", path);
    } else {
        (void)fprintf(stderr, "error: %s: %s\n", path, strerror(errno));
    }
    free(pixels);
    return is_saved;
}
