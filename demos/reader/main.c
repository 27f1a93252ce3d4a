/* Reads one model file for demos/model, and writes it out as an asset. */
#include "reader/assimp.h"
#include "reader/gltf.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

static contents read_main_file(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        die("it is %s", S_ISDIR(status.st_mode) ? "a folder, not a file" : "not a plain file");
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        die("%s", strerror(errno));
    }
    const contents text = contents_tidy(contents_read(file), path);
    if (text.size == 0) {
        die("the file is empty");
    }
    if (contents_starts_with(&text, "version https://git-lfs")) {
        die("it is a Git LFS pointer, not the model itself");
    }
    return text;
}

/* Assimp rounds to floats as it parses. Where that is too coarse, it gets the file again with the model moved. */
static extent read_with_assimp(const char *path, contents text, asset *made)
{
    const bool is_ply = contents_starts_with(&text, "ply") || contents_starts_with(&text, "PLY");
    const bool has_strips = is_ply && ply_check(&text);
    contents_check(&text, path);
    assimp_read(path, text, has_strips, made);
    const extent size = origin_measure(made, true);
    if (!origin_is_far(&size, size.float_reach) ||
        !(is_ply ? ply_recentre(&text, size.centre) : contents_recentre(&text, path, size.centre))) {
        return size;
    }
    *made = (asset){0};
    assimp_read(path, text, has_strips, made);
    memcpy(&made->nodes.items[0].matrix.at[12], size.centre, sizeof size.centre);
    return origin_measure(made, false);
}

static void *read_model(void *path)
{
    const contents text = read_main_file(path);
    asset made = {0};
    gltf_source gltf;
    extent size;
    if (gltf_prepare(path, &text, &gltf)) {
        gltf_read(&gltf, &made);
        size = origin_measure(&made, false);
    } else {
        size = read_with_assimp(path, text, &made);
        made.is_z_up |= origin_is_on_a_map(&size);
    }
    origin_choose(&made, &size);
    alpha_make_masks(&made);
    parent_send_asset(&made);
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        (void)fputs("The demos run this program to read a model file.\n", stderr);
        return EXIT_FAILURE;
    }
    parent_connect();
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    watchdog_run(read_model, argv[1], strtod(argv[2], NULL), strtod(argv[3], NULL));
}
