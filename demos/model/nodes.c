/* The file's hierarchy as objects. It is walked breadth first, since a file may be deeper than the stack. */
#include "model/loader.h"
#include "model/plain_text.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_SIZE = 256 };

typedef struct placement {
    const struct aiNode *node;
    octo_object parent;
} placement;

typedef struct walk {
    const loader *load;
    octo_scene *scene;
    placement *queue;
    size_t count, capacity;
    size_t part_capacity;
} walk;

/* Returns the array with room for one more item, or NULL, in which case the old one still stands. */
static void *make_room(void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity) {
        return items;
    }
    *capacity = 2 * count + 16;
    return realloc(items, *capacity * item_size);
}

static octo_status enqueue(walk *self, const struct aiNode *node, octo_object parent)
{
    placement *queue = make_room(self->queue, self->count, &self->capacity, sizeof *queue);
    if (!queue) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    self->queue = queue;
    queue[self->count++] = (placement){node, parent};
    return OCTO_OK;
}

/* Assimp invents names such as "nodes[3]", "defaultobject" and "<STL_BINARY>" where the file gives none. */
static bool is_authors_name(const char *name)
{
    static const char *const invented[] = {"nodes[", "nodes_", "meshes[", "defaultobject", "IfcMappedItem", "<", "$"};
    for (size_t i = 0; i < sizeof invented / sizeof *invented; i++) {
        if (strncmp(name, invented[i], strlen(invented[i])) == 0) {
            return false;
        }
    }
    return name[0] != '\0';
}

static void name_part(const walk *self, const struct aiNode *node, unsigned mesh, char name[NAME_SIZE])
{
    plain_text_copy(name, NAME_SIZE, node->mName.data);
    if (!is_authors_name(name)) {
        plain_text_copy(name, NAME_SIZE, self->load->source->mMeshes[mesh]->mName.data);
    }
    if (!is_authors_name(name) && node->mParent && node->mParent->mParent) {
        plain_text_copy(name, NAME_SIZE, node->mParent->mName.data);
    }
    if (!is_authors_name(name)) {
        (void)snprintf(name, NAME_SIZE, "part %zu", self->load->result->part_count + 1);
    }
}

static octo_status place_part(walk *self, const struct aiNode *node, unsigned mesh_index, octo_object group)
{
    model *result = self->load->result;
    if (mesh_index >= result->mesh_count) {
        return OCTO_ERROR_BAD_INDEX;
    }
    const model_mesh *mesh = &result->meshes[mesh_index];
    octo_mesh_info info;
    if (octo_mesh_get_info(mesh->mesh, &info) != OCTO_OK) {
        return OCTO_OK;
    }
    octo_object *parts = make_room(result->parts, result->part_count, &self->part_capacity, sizeof *parts);
    if (!parts) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    result->parts = parts;
    result->primitive_count += info.primitive_count;
    char name[NAME_SIZE];
    name_part(self, node, mesh_index, name);
    const octo_object_desc desc = {
        .mesh = mesh->mesh,
        .parent = group,
        .name = name,
        .is_pickable = true,
        .is_static = self->load->options.is_static,
        .alpha_mask = mesh->material->mask,
    };
    return octo_object_create(self->scene, &desc, &parts[result->part_count++]);
}

static octo_status place_node(walk *self, placement next)
{
    const struct aiNode *node = next.node;
    const struct aiMatrix4x4 m = node->mTransformation;
    const float matrix[16] = {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
    char name[NAME_SIZE];
    plain_text_copy(name, sizeof name, node->mName.data);
    octo_object group = OCTO_NONE;
    octo_status status = octo_object_create(
        self->scene, &(octo_object_desc){.parent = next.parent, .name = name, .matrix = matrix}, &group);
    for (unsigned i = 0; status == OCTO_OK && i < node->mNumMeshes; i++) {
        status = place_part(self, node, node->mMeshes[i], group);
    }
    for (unsigned i = 0; status == OCTO_OK && i < node->mNumChildren; i++) {
        status = enqueue(self, node->mChildren[i], group);
    }
    return status;
}

bool loader_place_nodes(const loader *load, octo_scene *scene)
{
    model *result = load->result;
    const char *slash = strrchr(load->path, '/');
    char name[NAME_SIZE];
    plain_text_copy(name, sizeof name, slash ? slash + 1 : load->path);
    walk self = {.load = load, .scene = scene};
    octo_status status = octo_object_create(scene, &(octo_object_desc){.name = name}, &result->root);
    if (status == OCTO_OK) {
        status = enqueue(&self, load->source->mRootNode, result->root);
    }
    for (size_t i = 0; status == OCTO_OK && i < self.count; i++) {
        status = place_node(&self, self.queue[i]);
    }
    free(self.queue);
    if (status != OCTO_OK) {
        return loader_fail(load, "its hierarchy: %s", octo_status_message(status));
    }
    return result->part_count > 0 || loader_fail(load, "the file holds no geometry");
}
