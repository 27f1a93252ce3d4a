/* Runs Assimp over our own file functions, which find files, tidy their text and report progress. */
#include "reader/assimp.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

/* Assimp opens the model's own file many times, so that one is read once and shared. */
typedef struct files {
    const char *path;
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
    reader_progress("Parsing", (float)self->position / (float)(self->text.size + 1));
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
    contents text = owner->main;
    if (strcmp(path, owner->path) != 0) {
        FILE *file = open_beside(owner->path, path);
        if (!file) {
            return NULL;
        }
        text = contents_tidy(contents_read(file), path);
    }
    stream *self = allocate(1, sizeof *self);
    *self = (stream){
        .functions = {.ReadProc = stream_read,
                      .TellProc = stream_tell,
                      .FileSizeProc = stream_size,
                      .SeekProc = stream_seek},
        .owner = owner,
        .text = text,
    };
    return &self->functions;
}

static bool tells_of_omission(const char *text)
{
    static const char *const signs[] = {"not supported",
                                        "nsupported",
                                        "not implemented",
                                        "kipping unknown",
                                        "Unable to locate material",
                                        "more than 3 vertices",
                                        "invalid vertex index",
                                        "Bone index overflow"};
    /* These are said of nearly every file of their format, and cost no surface. */
    static const char *const harmless[] = {"newer format version", "Ignored file", "IfcPolyline", "FOV",
                                           "unsupported chunk"};
    return contains_any(text, signs, COUNT_OF(signs)) && !contains_any(text, harmless, COUNT_OF(harmless));
}

/* Assimp's log is the only place where it says what it has left out. Its lines look like "Warn,  T0: text". */
static void pass_on_omission(const char *line, char *user) /* NOLINT(readability-non-const-parameter) */
{
    (void)user;
    const char *text = strstr(line, ": ");
    if (strstr(line, "OFF: Faces with zero indices")) {
        reader_omit("OFF faces with no vertices, or with more than nine, are not supported, and are left out");
    } else if (text && (line[0] == 'W' || line[0] == 'E') && tells_of_omission(text)) {
        const char *id = strstr(text, " id is "); /* Without it, there is one warning for each kind of IFC entity. */
        reader_warn("%.*s", (int)(id ? (size_t)(id - text) : strlen(text)) - 2, text + 2);
    }
}

static const struct aiScene *parse(const char *path, contents text)
{
    files opened = {path, text};
    struct aiFileIO io = {.OpenProc = stream_open, .CloseProc = stream_close, .UserData = (char *)&opened};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    aiAttachLogStream(&(struct aiLogStream){pass_on_omission, NULL});
    const struct aiScene *source = aiImportFileExWithProperties(path, 0, &io, settings);
    aiDetachAllLogStreams();
    aiReleasePropertyStore(settings);
    const char *extension = strrchr(path, '.');
    if (!source && extension && !strchr(extension, '/') && !aiIsExtensionSupported(extension)) {
        die("the format %.20s is not supported", extension); /* Assimp's own cause comes from a wrong guess. */
    }
    if (!source) {
        die("%s", aiGetErrorString()[0] ? aiGetErrorString() : "Assimp cannot read it, and gives no cause");
    }
    if (source->mNumMeshes == 0 || !source->mRootNode) {
        die("the file holds no geometry");
    }
    return source;
}

/*
 * Assimp's later steps crash on a bad index or an empty mesh. Its own validation would catch both, but refuses
 * point clouds.
 */
static void make_safe(struct aiMesh *mesh)
{
    if (mesh->mPrimitiveTypes == 0) {
        mesh->mPrimitiveTypes = aiPrimitiveType_POINT;
    }
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        const struct aiFace *face = &mesh->mFaces[f];
        if (face->mNumIndices == 0) {
            die("face %u of %u has no vertices; the file may be cut short", f + 1, mesh->mNumFaces);
        }
        for (unsigned i = 0; i < face->mNumIndices; i++) {
            if (face->mIndices[i] >= mesh->mNumVertices) {
                die("a face names vertex %u, but its mesh has %u", face->mIndices[i], mesh->mNumVertices);
            }
        }
    }
}

void assimp_import(assimp_file *self, contents text)
{
    self->source = parse(self->path, text);
    if (self->has_strips) {
        return;
    }
    unsigned steps =
        aiProcess_Triangulate | aiProcess_JoinIdenticalVertices | aiProcess_SortByPType | aiProcess_TransformUVCoords;
    for (unsigned i = 0; i < self->source->mNumMeshes; i++) {
        struct aiMesh *mesh = self->source->mMeshes[i];
        make_safe(mesh);
        if (mesh->mNumBones > 0 || mesh->mNumAnimMeshes > 0) { /* Vertices that coincide at rest may move apart. */
            steps &= ~(unsigned)aiProcess_JoinIdenticalVertices;
        }
    }
    reader_progress("Joining vertices", 0.0f);
    self->source = aiApplyPostProcessing(self->source, steps);
    if (!self->source) {
        die("its faces cannot be made into triangles");
    }
}
