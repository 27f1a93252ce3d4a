/* Nodes, the parts on them, and the channels that move them. */
#include "model/plain_text.h"
#include "reader/reader.h"

#include <math.h>
#include <string.h>

enum { NAME_SIZE = 256 };

asset_name name_copy(const char *text)
{
    char plain[NAME_SIZE];
    plain_text_copy(plain, sizeof plain, text);
    asset_name name = {0};
    list_resize(&name, strlen(plain) + 1);
    memcpy(name.items, plain, name.count);
    return name;
}

size_t node_add(asset *made, const char *name, size_t parent)
{
    const asset_node node = {name_copy(name), parent, affine_identity(), {.rotation[3] = 1, .scale = {1, 1, 1}}};
    list_add(&made->nodes, node);
    return made->nodes.count - 1;
}

/* Assimp invents names such as "defaultobject" and "<STL_BINARY>" where the file gives none. */
static bool is_authors_name(const char *name)
{
    static const char *const invented[] = {"defaultobject", "IfcMappedItem", "<", "$"};
    for (size_t i = 0; i < COUNT_OF(invented); i++) {
        if (strncmp(name, invented[i], strlen(invented[i])) == 0) {
            return false;
        }
    }
    return name[0] != '\0';
}

static asset_name name_part(const asset *made, const asset_node *node, const asset_mesh *mesh)
{
    if (is_authors_name(node->name.items)) {
        return node->name;
    }
    if (is_authors_name(mesh->name.items)) {
        return mesh->name;
    }
    if (node->parent != ASSET_NONE && node->parent > 0 && is_authors_name(made->nodes.items[node->parent].name.items)) {
        return made->nodes.items[node->parent].name;
    }
    char numbered[32];
    (void)snprintf(numbered, sizeof numbered, "part %zu", made->parts.count + 1);
    return name_copy(numbered);
}

/* For a mesh that has joints, on a node that has no skin. */
static size_t add_rigid_skin(asset *made, size_t node, size_t joint_count)
{
    asset_skin skin = {0};
    while (skin.count < joint_count) {
        list_add(&skin, ((asset_joint){node, affine_identity()}));
    }
    list_add(&made->skins, skin);
    return made->skins.count - 1;
}

void part_add(asset *made, size_t node, size_t mesh, size_t skin)
{
    const asset_mesh *shape = &made->meshes.items[mesh];
    if (shape->indices.count == 0) {
        return;
    }
    if (shape->joint_count == 0) {
        skin = ASSET_NONE;
    } else if (skin == ASSET_NONE) {
        skin = add_rigid_skin(made, node, shape->joint_count);
    } else if (made->skins.items[skin].count < shape->joint_count) {
        die("mesh \"%s\" names joint %u, but its skin has %zu", shape->name.items, shape->joint_count - 1,
            made->skins.items[skin].count);
    }
    asset_part part = {
        .name = name_part(made, &made->nodes.items[node], shape), .node = node, .mesh = mesh, .skin = skin};
    list_resize(&part.morph_weights, shape->morph_count);
    list_add(&made->parts, part);
}

/* Returns what is wrong with a channel, or NULL. */
static const char *check_channel(const asset_channel *channel)
{
    const float_list *times = &channel->times;
    if (channel->values.count != times->count * channel->width * (channel->interpolation == ASSET_CUBIC ? 3 : 1)) {
        return "its values do not match its times in number";
    }
    for (size_t i = 0; i < times->count; i++) {
        if (!isfinite(times->items[i]) || (i > 0 && times->items[i] < times->items[i - 1])) {
            return "its times are not in order";
        }
    }
    for (size_t i = 0; i < channel->values.count; i++) {
        if (!(fabsf(channel->values.items[i]) <= OCTO_MAX_COORDINATE)) {
            return "a value is NaN or huge";
        }
    }
    return NULL;
}

void channel_add(asset *made, const asset_channel *channel)
{
    asset_animation *animation = &made->animations.items[made->animations.count - 1];
    const char *problem = check_channel(channel);
    if (problem) {
        reader_warn("a channel of animation %zu is left out: %s", made->animations.count, problem);
    } else if (channel->times.count > 0 && channel->width > 0) {
        animation->duration = fmaxf(animation->duration, channel->times.items[channel->times.count - 1]);
        list_add(&animation->channels, *channel);
    }
}
