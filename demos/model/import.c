/* Runs Assimp over our own file functions, which find files, tidy their text and report progress. */
#include "model/contents.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Assimp opens the model's own file many times, so that one is read once and shared. */
typedef struct files {
    const loader *load;
    contents main;
} files;

typedef struct stream {
    struct aiFile functions; /* First, so that Assimp's pointer is ours. */
    const files *owner;
    contents text;
    size_t position;
} stream;

static size_t stream_tell(struct aiFile *file)
{
    return ((stream *)file)->position;
}

static size_t stream_size(struct aiFile *file)
{
    return ((stream *)file)->text.size;
}

static size_t stream_read(struct aiFile *file, char *bytes, size_t size, size_t count)
{
    stream *self = (stream *)file;
    loader_progress(self->owner->load, "Parsing", (float)self->position / (float)(self->text.size + 1));
    const size_t available = size > 0 ? (self->text.size - self->position) / size : 0;
    const size_t given = count < available ? count : available;
    if (given > 0) {
        memcpy(bytes, self->text.bytes + self->position, given * size);
    }
    self->position += given * size;
    return given;
}

static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    stream *self = (stream *)file;
    const size_t base = origin == aiOrigin_END ? self->text.size : self->position;
    const size_t position = origin == aiOrigin_SET ? offset : base + offset;
    self->position = position < self->text.size ? position : self->text.size;
    return aiReturn_SUCCESS;
}

static void stream_close(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    stream *self = (stream *)file;
    if (self->text.bytes != self->owner->main.bytes) {
        free(self->text.bytes);
    }
    free(self);
}

static struct aiFile *stream_open(struct aiFileIO *io, const char *path, const char *mode)
{
    (void)mode;
    const files *owner = (const files *)(void *)io->UserData;
    stream *self = malloc(sizeof *self);
    if (!self) {
        return NULL;
    }
    *self = (stream){
        .functions = {.ReadProc = stream_read,
                      .TellProc = stream_tell,
                      .FileSizeProc = stream_size,
                      .SeekProc = stream_seek},
        .owner = owner,
        .text = owner->main,
    };
    if (strcmp(path, owner->load->path) != 0) {
        FILE *file = loader_open_beside(owner->load, path);
        self->text = file ? contents_read(owner->load, file, path) : (contents){0};
    }
    if (!self->text.bytes) {
        free(self);
        return NULL;
    }
    return &self->functions;
}

static bool read_main_file(const loader *load, contents *text)
{
    struct stat status;
    if (stat(load->path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return loader_fail(load, "it is %s", S_ISDIR(status.st_mode) ? "a folder, not a file" : "not a plain file");
    }
    FILE *file = fopen(load->path, "rb");
    if (file) {
        *text = contents_read(load, file, load->path);
    }
    if (!text->bytes) {
        return loader_fail(load, "%s", strerror(errno));
    }
    return text->size > 0 ? contents_check_ending(load, text) : loader_fail(load, "the file is empty");
}

static bool parse(loader *load)
{
    files opened = {.load = load};
    bool is_parsed = read_main_file(load, &opened.main);
    if (is_parsed) {
        struct aiFileIO io = {.OpenProc = stream_open, .CloseProc = stream_close, .UserData = (char *)&opened};
        struct aiPropertyStore *settings = aiCreatePropertyStore();
        aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
        aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
        load->source = aiImportFileExWithProperties(load->path, 0, &io, settings);
        aiReleasePropertyStore(settings);
        is_parsed = load->source || loader_fail(load, "%s", aiGetErrorString());
    }
    free(opened.main.bytes);
    return is_parsed;
}

/*
 * Assimp's later steps crash on a bad index or an empty mesh. Its own validation would catch both, but refuses
 * point clouds.
 */
static bool make_safe(const loader *load, struct aiMesh *mesh)
{
    if (mesh->mPrimitiveTypes == 0) {
        mesh->mPrimitiveTypes = aiPrimitiveType_POINT;
    }
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        const struct aiFace *face = &mesh->mFaces[f];
        if (face->mNumIndices == 0) {
            return loader_fail(load, "face %u of %u has no vertices; the file may be cut short", f + 1,
                               mesh->mNumFaces);
        }
        for (unsigned i = 0; i < face->mNumIndices; i++) {
            if (face->mIndices[i] >= mesh->mNumVertices) {
                return loader_fail(load, "a face names vertex %u, but its mesh has %u", face->mIndices[i],
                                   mesh->mNumVertices);
            }
        }
    }
    return true;
}

bool loader_import(loader *load)
{
    if (!parse(load)) {
        return false;
    }
    if (load->source->mNumMeshes == 0 || !load->source->mRootNode) {
        return loader_fail(load, "the file holds no geometry");
    }
    for (unsigned i = 0; i < load->source->mNumMeshes; i++) {
        if (!make_safe(load, load->source->mMeshes[i])) {
            return false;
        }
    }
    loader_progress(load, "Joining vertices", 0.0f);
    load->source = aiApplyPostProcessing(load->source, aiProcess_Triangulate | aiProcess_JoinIdenticalVertices |
                                                           aiProcess_SortByPType | aiProcess_TransformUVCoords);
    return load->source || loader_fail(load, "its faces cannot be made into triangles");
}
