#include "model/loader.h"
#include "model/plain_text.h"

#include <assimp/cimport.h>
#include <stdarg.h>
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

void loader_warn(const loader *load, const char *format, ...)
{
    char cause[MODEL_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (load->options.on_warning) {
        char line[MODEL_MESSAGE_SIZE];
        write_line(load, cause, line);
        load->options.on_warning(line, load->options.user);
    }
}

void loader_progress(const loader *load, const char *stage, float fraction)
{
    if (load->options.on_progress) {
        load->options.on_progress(stage, fraction, load->options.user);
    }
}

bool model_load(octo_scene *scene, const char *path, const model_options *options, model *loaded)
{
    *loaded = (model){0};
    loader load = {.path = path, .options = options ? *options : (model_options){0}, .result = loaded};
    const bool is_loaded = loader_import(&load) && loader_read_materials(&load) && loader_read_meshes(&load) &&
                           loader_place_nodes(&load, scene);
    aiReleaseImport(load.source);
    if (!is_loaded) {
        (void)octo_object_destroy(scene, loaded->root);
        model_free(loaded);
    }
    return is_loaded;
}

void model_free(model *loaded)
{
    for (size_t i = 0; i < loaded->mesh_count; i++) {
        octo_mesh_release(loaded->meshes[i].mesh);
        free(loaded->meshes[i].normals);
        free(loaded->meshes[i].colors);
    }
    for (size_t i = 0; i < loaded->material_count; i++) {
        octo_alpha_mask_release(loaded->materials[i].mask);
        if (loaded->materials[i].owns_texture) {
            free(loaded->materials[i].texture);
        }
    }
    free(loaded->parts);
    free(loaded->meshes);
    free(loaded->materials);
    model empty = {0};
    memcpy(empty.error, loaded->error, sizeof empty.error);
    *loaded = empty;
}
