/* The inside of a scene. */
#ifndef OCTO_SCENE_SCENE_H
#define OCTO_SCENE_SCENE_H

#include "base/destroy_guard.h"
#include "base/map.h"
#include "base/result.h"
#include "scene/observer.h"
#include "scene/pick_proxy.h"
#include "scene/space.h"

/*
 * Objects' data lives in pages that never move, so growth copies nothing and pointers to it stay valid. They are small,
 * since a trim has to keep each one that has a survivor.
 */
enum { OCTO_PAGE_SIZE = 8 };

/* How far objects may reach on screen beyond their boxes, in points. These only grow while any object has one. */
typedef struct octo_screen_extents {
    float billboard, drawn_size, pick_margin;
} octo_screen_extents;

struct octo_scene {
    octo_pick_proxy *proxies; /* by slot; written when the indexes are refreshed */
    size_t proxy_capacity;
    octo_slot *pending; /* has room for every slot, so marking never fails */
    size_t pending_count, pending_capacity;
    octo_instruction_set instruction_set;
    bool has_pending_groups; /* some pending object has a space, or wants one */
    octo_slot only_slot; /* if one object is all there is and it allows the fast path, picks skip the object index */
    octo_spaces spaces;
    octo_screen_extents largest;
    float largest_depth_bias; /* that any object has had */

    octo_object_data **pages;
    size_t page_count, page_capacity;
    octo_object_data *vacant_page;     /* dead slots that stand in for every page that a trim has freed */
    size_t vacant_count, first_vacant; /* of those pages; none has a lower number than first_vacant */
    size_t slot_count;                 /* ever used */
    uint32_t first_generation; /* of a new slot; it differs from scene to scene, so they refuse each other's handles */
    octo_slot first_free;
    size_t free_count;
    size_t object_count;
    uint32_t *living; /* by slot: its object's generation, or 0; it checks many handles without reading their data */
    size_t living_capacity;
    octo_map first_users; /* from a mesh's address to a slot; the scene holds one reference to each */

    uint64_t next_serial, revision, index_updates, static_builds;
    octo_heap heap;

    void (*on_object_destroyed)(octo_object object, void *user_data, void *context);
    void *context;
    octo_scene_observer *observers;
    octo_scene_observer *next_observer;
    octo_slot first_to_notify, last_to_notify; /* dead objects whose hooks have yet to be called */
    bool is_notifying;
    bool has_called_hook; /* for `first_to_notify` */
    octo_move_observer move_observer;
    octo_destroy_guard guard;
};

static inline octo_object_data *octo_data_at(const octo_scene *scene, octo_slot slot)
{
    return &scene->pages[slot / OCTO_PAGE_SIZE][slot % OCTO_PAGE_SIZE];
}

/* OCTO_NONE for OCTO_ROOT_SLOT. */
static inline octo_object octo_handle_at(const octo_scene *scene, octo_slot slot)
{
    return octo_make_handle(slot, octo_data_at(scene, slot)->generation);
}

static inline bool octo_is_living(const octo_scene *scene, octo_object object)
{
    const uint32_t generation = (uint32_t)(object >> 32);
    return octo_slot_of(object) < scene->slot_count && generation != 0 &&
           scene->living[octo_slot_of(object)] == generation;
}

/* NULL unless the handle names a living object. */
static inline octo_object_data *octo_living_data(const octo_scene *scene, octo_object object)
{
    if (!scene || octo_slot_of(object) >= scene->slot_count) {
        return NULL;
    }
    octo_object_data *data = octo_data_at(scene, octo_slot_of(object));
    return data->is_alive && data->generation == object >> 32 ? data : NULL;
}

static inline octo_status octo_find_data(const octo_scene *scene, octo_object object, octo_object_data **data)
{
    if (!scene) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *data = octo_living_data(scene, object);
    return *data ? OCTO_OK : OCTO_ERROR_DEAD_OBJECT;
}

/* As octo_find_data, but OCTO_NONE gives the parent of all roots. */
static inline octo_status octo_find_data_or_root(const octo_scene *scene, octo_object object, octo_object_data **data)
{
    if (scene && object == OCTO_NONE) {
        *data = octo_data_at(scene, OCTO_ROOT_SLOT);
        return OCTO_OK;
    }
    return octo_find_data(scene, object, data);
}

/* What every query does first. */
static inline octo_status octo_scene_make_current(octo_scene *scene)
{
    return scene->pending_count == 0 ? OCTO_OK : octo_scene_refresh(scene);
}

/* Frees a scene that has no objects. */
void octo_scene_free(octo_scene *scene);

/* Makes sure that the next `count` calls of octo_take_slot succeed. */
octo_status octo_reserve_slots(octo_scene *scene, size_t count);

/* A page of slots that have never been used, or NULL. */
octo_object_data *octo_allocate_dead_page(octo_scene *scene);

/* The slot keeps its generation, and what the indexes know of it. */
octo_slot octo_take_slot(octo_scene *scene);
void octo_free_slot(octo_scene *scene, octo_slot slot);

#endif
