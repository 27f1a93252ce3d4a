/* Runs Assimp over our own file functions, which report progress and hide a byte-order mark from it. */
#include "model/loader.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct stream {
    struct aiFile functions; /* First, so that Assimp's pointer is ours. */
    const loader *load;
    FILE *file;
    long start, size;
} stream;

static size_t stream_tell(struct aiFile *file)
{
    const stream *self = (stream *)file;
    return (size_t)(ftell(self->file) - self->start);
}

static size_t stream_size(struct aiFile *file)
{
    return (size_t)((stream *)file)->size;
}

static size_t stream_read(struct aiFile *file, char *bytes, size_t size, size_t count)
{
    const stream *self = (stream *)file;
    loader_progress(self->load, "Reading", (float)stream_tell(file) / (float)(self->size + 1));
    return fread(bytes, size, count, self->file);
}

static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    const stream *self = (stream *)file;
    const size_t base = origin == aiOrigin_END ? stream_size(file) : stream_tell(file);
    const size_t position = origin == aiOrigin_SET ? offset : base + offset;
    return fseek(self->file, self->start + (long)position, SEEK_SET) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *stream_open(struct aiFileIO *io, const char *path, const char *mode)
{
    (void)mode;
    const loader *load = (const loader *)(void *)io->UserData;
    FILE *file = strcmp(path, load->path) == 0 ? fopen(path, "rb") : loader_open_beside(load, path);
    if (!file) {
        return NULL;
    }
    stream *self = malloc(sizeof *self);
    if (!self) {
        (void)fclose(file);
        return NULL;
    }
    char mark[3] = {0};
    const long start = fread(mark, 1, 3, file) == 3 && memcmp(mark, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    (void)fseek(file, 0, SEEK_END);
    *self = (stream){
        .functions = {.ReadProc = stream_read,
                      .TellProc = stream_tell,
                      .FileSizeProc = stream_size,
                      .SeekProc = stream_seek},
        .load = load,
        .file = file,
        .start = start,
        .size = ftell(file) - start,
    };
    (void)fseek(file, start, SEEK_SET);
    return &self->functions;
}

static void stream_close(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    (void)fclose(((stream *)file)->file);
    free(file);
}

static bool check_readable(const loader *load)
{
    struct stat status;
    if (stat(load->path, &status) != 0) {
        return loader_fail(load, "%s", strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return loader_fail(load, "it is %s", S_ISDIR(status.st_mode) ? "a folder, not a file" : "not a plain file");
    }
    FILE *file = fopen(load->path, "rb");
    if (!file) {
        return loader_fail(load, "%s", strerror(errno));
    }
    (void)fclose(file);
    return status.st_size > 0 || loader_fail(load, "the file is empty");
}

/* Assimp's later steps trust the indices, and its own validation refuses point clouds. */
static bool check_indices(const loader *load)
{
    for (unsigned m = 0; m < load->source->mNumMeshes; m++) {
        const struct aiMesh *mesh = load->source->mMeshes[m];
        for (unsigned f = 0; f < mesh->mNumFaces; f++) {
            const struct aiFace *face = &mesh->mFaces[f];
            for (unsigned i = 0; i < face->mNumIndices; i++) {
                if (face->mIndices[i] >= mesh->mNumVertices) {
                    return loader_fail(load, "a face names vertex %u, but its mesh has %u", face->mIndices[i],
                                       mesh->mNumVertices);
                }
            }
        }
    }
    return true;
}

bool loader_import(loader *load)
{
    if (!check_readable(load)) {
        return false;
    }
    struct aiFileIO io = {.OpenProc = stream_open, .CloseProc = stream_close, .UserData = (char *)load};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    load->source = aiImportFileExWithProperties(load->path, 0, &io, settings);
    aiReleasePropertyStore(settings);
    if (!load->source) {
        return loader_fail(load, "%s", aiGetErrorString());
    }
    if (load->source->mNumMeshes == 0 || !load->source->mRootNode) {
        return loader_fail(load, "the file holds no geometry");
    }
    if (!check_indices(load)) {
        return false;
    }
    loader_progress(load, "Joining vertices", 0.0f);
    load->source = aiApplyPostProcessing(load->source, aiProcess_Triangulate | aiProcess_JoinIdenticalVertices |
                                                           aiProcess_SortByPType | aiProcess_TransformUVCoords);
    return load->source || loader_fail(load, "its faces cannot be made into triangles");
}
