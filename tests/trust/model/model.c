#include "trust/model/model.h"

#include "support/dvec.h"

#include <string.h>

model_object *model_find(model *state, octo_object handle)
{
    for (size_t i = 0; i < state->object_count; i++) {
        if (state->objects[i].handle == handle) {
            return state->objects[i].is_alive ? &state->objects[i] : NULL;
        }
    }
    return NULL;
}

void model_set_parent(model *state, model_object *object, model_object *parent)
{
    object->parent = parent;
    object->joined = ++state->joins;
}

model_object *model_add(model *state, octo_object handle, const octo_object_desc *desc)
{
    require(handle != OCTO_NONE);
    for (size_t i = 0; i < state->object_count; i++) {
        require(state->objects[i].handle != handle);
    }
    model_object *object = &state->objects[state->object_count++];
    *object = (model_object){.handle = handle, .is_alive = true, .effect_scale = {1, 1, 1}};
    object->info = (octo_object_info){
        .mesh = desc->mesh,
        .alpha_mask = desc->alpha_mask,
        .name = desc->name ? desc->name : "",
        .user_data = desc->user_data,
        .instance = OCTO_NO_INDEX,
        .layers = desc->layers == 0 ? 1 : desc->layers,
        .priority = desc->priority,
        .precision = desc->precision,
        .faces = desc->faces,
        .is_pickable = desc->is_pickable,
        .is_static = desc->is_static,
        .is_hidden = desc->is_hidden,
        .is_deformed = desc->is_deformed,
    };
    model_set_parent(state, object, model_find(state, desc->parent));
    state->world.objects[state->world.count++] = handle;
    return object;
}

bool model_is_within(const model_object *object, const model_object *root)
{
    while (object && object != root) {
        object = object->parent;
    }
    return object != NULL;
}

void model_destroy(model *state, const model_object *root)
{
    state->world.count = 0;
    for (model_object *object = state->objects; object < state->objects + state->object_count; object++) {
        object->is_alive &= !model_is_within(object, root);
        if (object->is_alive) {
            state->world.objects[state->world.count++] = object->handle;
        }
    }
}

typedef struct inherited_state {
    uint32_t depth;
    bool is_visible, is_pickable, has_had_behavior;
} inherited_state;

static inherited_state inherited_state_of(const model_object *object)
{
    inherited_state found = {.is_visible = true, .is_pickable = object->info.is_pickable};
    for (; object; object = object->parent) {
        found.depth += object->parent != NULL;
        found.is_visible &= !object->info.is_hidden;
        found.is_pickable |= object->holds > 0;
        found.has_had_behavior |= object->has_had_behavior;
    }
    return found;
}

void require_findable(model *state, octo_object handle, const octo_pick_options *options)
{
    const octo_pick_options asked = options ? *options : (octo_pick_options){0};
    const model_object *object = model_find(state, handle);
    require(object && object->info.mesh);
    const inherited_state inherited = inherited_state_of(object);
    require(inherited.is_pickable || inherited.has_had_behavior);
    require(inherited.is_visible || asked.include_hidden);
    require(object->info.layers & (asked.layers ? asked.layers : OCTO_ALL_LAYERS));
    require(asked.root == OCTO_NONE || model_is_within(object, model_find(state, asked.root)));
    require(!asked.root_only || handle == asked.root);
    require(!model_is_within(object, model_find(state, asked.exclude)));
    require(!asked.object_filter || asked.object_filter(handle, asked.filter_user));
}

static octo_object handle_of(const model_object *object)
{
    return object ? object->handle : OCTO_NONE;
}

static bool same_floats(const float *a, const float *b, size_t count)
{
    bool same = true;
    for (size_t i = 0; i < count; i++) {
        same &= a[i] == b[i];
    }
    return same;
}

static void require_same_info(const octo_scene *scene, const model_object *object)
{
    octo_object_info info;
    const octo_object_info *kept = &object->info;
    require(octo_object_get_info(scene, object->handle, &info) == OCTO_OK);
    require(info.parent == handle_of(object->parent) && info.instance == kept->instance);
    require(info.mesh == kept->mesh && info.alpha_mask == kept->alpha_mask);
    require(strcmp(info.name, kept->name) == 0 && info.user_data == kept->user_data);
    require(info.layers == kept->layers && info.priority == kept->priority);
    require(info.precision == kept->precision && info.faces == kept->faces);
    require(info.is_pickable == kept->is_pickable && info.is_static == kept->is_static);
    require(info.is_hidden == kept->is_hidden && info.is_deformed == kept->is_deformed);

    float local[16];
    float effect_scale[3];
    require(octo_object_get_matrix(scene, object->handle, local) == OCTO_OK);
    require(octo_object_get_effect_scale(scene, object->handle, effect_scale) == OCTO_OK);
    require(object->has_had_behavior || same_floats(local, object->local, 16));
    require(object->has_had_behavior || same_floats(effect_scale, object->effect_scale, 3));
}

void require_same_properties(model *state)
{
    octo_scene_stats stats;
    require(octo_scene_get_stats(state->world.scene, &stats) == OCTO_OK && stats.objects == state->world.count);
    for (const model_object *object = state->objects; object < state->objects + state->object_count; object++) {
        if (object->is_alive) {
            require_same_info(state->world.scene, object);
        } else {
            require(!octo_object_exists(state->world.scene, object->handle));
        }
    }
}

/* The child of `parent` that was the next to join after a given time. */
static octo_object child_after(const model *state, const model_object *parent, size_t time)
{
    const model_object *next = NULL;
    for (const model_object *child = state->objects; child < state->objects + state->object_count; child++) {
        if (child->is_alive && child->parent == parent && child->joined > time &&
            (!next || child->joined < next->joined)) {
            next = child;
        }
    }
    return handle_of(next);
}

static void require_composed_world(const model *state, const model_object *object)
{
    float world[16];
    float above[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    require(octo_object_get_world_matrix(state->world.scene, object->handle, world) == OCTO_OK);
    (void)octo_object_get_world_matrix(state->world.scene, handle_of(object->parent), above);
    for (size_t column = 0; column < 4 && !object->has_had_behavior; column++) {
        for (size_t row = 0; row < 3; row++) {
            double sum = 0;
            double size = 0;
            for (size_t k = 0; k < 4; k++) {
                const double term = (double)above[4 * k + row] * object->local[4 * column + k];
                sum += term;
                size += fabs(term);
            }
            const double effect = column < 3 ? object->effect_scale[column] : 1;
            const bool may_overflow = !(size * fmax(fabs(effect), 1) < 1e37);
            require(may_overflow ||
                    fabs(world[4 * column + row] - sum * effect) <= (1e-6 * size + 1e-37) * fabs(effect) + 1e-37);
        }
    }
}

void require_same_hierarchy(model *state, const model_object *object)
{
    octo_scene *scene = state->world.scene;
    const inherited_state inherited = inherited_state_of(object);
    octo_object_info info;
    require(octo_object_get_info(scene, object->handle, &info) == OCTO_OK && info.depth == inherited.depth);
    require(info.first_child == child_after(state, object, 0));
    require(info.next_sibling == child_after(state, object->parent, object->joined));
    require(octo_object_is_visible(scene, object->handle) == inherited.is_visible);
    require(octo_object_is_pickable(scene, object->handle) == inherited.is_pickable ||
            (inherited.has_had_behavior && !inherited.is_pickable));
    require_composed_world(state, object);
}
