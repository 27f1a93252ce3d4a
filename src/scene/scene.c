/* A scene's life, and its slots. */
#include "scene/scene.h"

#include "base/hash.h"
#include "base/instruction_set.h"

#include <time.h>

octo_object_data *octo_allocate_dead_page(octo_scene *scene)
{
    octo_object_data *page = octo_allocate(&scene->heap, OCTO_PAGE_SIZE, sizeof *page);
    for (size_t i = 0; page && i < OCTO_PAGE_SIZE; i++) {
        page[i] = (octo_object_data){.generation = scene->first_generation, .index = OCTO_INDEX_NONE};
    }
    return page;
}

static octo_status refill_vacant_page(octo_scene *scene)
{
    octo_object_data *page = octo_allocate_dead_page(scene);
    if (!page) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    while (scene->pages[scene->first_vacant] != scene->vacant_page) {
        scene->first_vacant++;
    }
    scene->pages[scene->first_vacant] = page;
    scene->vacant_count--;
    for (size_t i = OCTO_PAGE_SIZE; i-- > 0;) {
        octo_free_slot(scene, (octo_slot)(scene->first_vacant * OCTO_PAGE_SIZE + i));
    }
    return OCTO_OK;
}

octo_status octo_reserve_slots(octo_scene *scene, size_t count)
{
    while (count > scene->free_count && scene->vacant_count > 0) {
        OCTO_TRY(refill_vacant_page(scene));
    }
    const size_t unused = count > scene->free_count ? count - scene->free_count : 0;
    if (unused > OCTO_MAX_OBJECTS + 1 - scene->slot_count) {
        return OCTO_ERROR_TOO_MANY_OBJECTS;
    }
    const size_t pages = (scene->slot_count + unused + OCTO_PAGE_SIZE - 1) / OCTO_PAGE_SIZE;
    if (pages <= scene->page_count) {
        return OCTO_OK;
    }
    octo_heap *heap = &scene->heap;
    OCTO_TRY(octo_reserve(heap, &scene->pending, &scene->pending_capacity, pages * OCTO_PAGE_SIZE, sizeof(octo_slot)));
    OCTO_TRY(octo_reserve(heap, &scene->living, &scene->living_capacity, pages * OCTO_PAGE_SIZE, sizeof(uint32_t)));
    OCTO_TRY(octo_reserve(heap, &scene->pages, &scene->page_capacity, pages, sizeof(octo_object_data *)));
    const size_t old_page_count = scene->page_count;
    for (; scene->page_count < pages; scene->page_count++) {
        scene->pages[scene->page_count] = octo_allocate(heap, OCTO_PAGE_SIZE, sizeof(octo_object_data));
        if (!scene->pages[scene->page_count]) {
            while (scene->page_count > old_page_count) {
                octo_free(heap, scene->pages[--scene->page_count], OCTO_PAGE_SIZE, sizeof(octo_object_data));
            }
            return OCTO_ERROR_OUT_OF_MEMORY;
        }
    }
    return OCTO_OK;
}

octo_slot octo_take_slot(octo_scene *scene)
{
    if (scene->free_count == 0) {
        const octo_slot slot = (octo_slot)scene->slot_count++;
        octo_object_data *data = octo_data_at(scene, slot);
        data->generation = scene->first_generation;
        scene->living[slot] = 0;
        data->is_pending = false;
        data->index = OCTO_INDEX_NONE;
        data->indexed_space = OCTO_WORLD_SPACE;
        return slot;
    }
    const octo_slot slot = scene->first_free;
    scene->first_free = octo_data_at(scene, slot)->link;
    scene->free_count--;
    return slot;
}

void octo_free_slot(octo_scene *scene, octo_slot slot)
{
    octo_object_data *data = octo_data_at(scene, slot);
    /* A slot that has used up its generations is retired, so no old handle ever comes back to life. */
    if (data->generation < UINT32_MAX) {
        data->link = scene->first_free;
        scene->first_free = slot;
        scene->free_count++;
    }
}

void octo_scene_free(octo_scene *scene)
{
    octo_heap *heap = &scene->heap;
    octo_spaces_free(&scene->spaces, heap);
    for (size_t i = 0; i < scene->page_count; i++) {
        if (scene->pages[i] != scene->vacant_page) {
            octo_free(heap, scene->pages[i], OCTO_PAGE_SIZE, sizeof(octo_object_data));
        }
    }
    octo_free(heap, scene->vacant_page, OCTO_PAGE_SIZE, sizeof(octo_object_data));
    octo_free(heap, scene->pages, scene->page_capacity, sizeof(octo_object_data *));
    octo_free(heap, scene->pending, scene->pending_capacity, sizeof(octo_slot));
    octo_free(heap, scene->living, scene->living_capacity, sizeof(uint32_t));
    octo_free(heap, scene->proxies, scene->proxy_capacity, sizeof(octo_pick_proxy));
    octo_map_free(&scene->first_users, heap);
    octo_free(heap, scene, 1, sizeof *scene);
}

static octo_status reserve_capacity(octo_scene *scene, size_t objects)
{
    if (objects > OCTO_MAX_OBJECTS) {
        return OCTO_ERROR_TOO_MANY_OBJECTS;
    }
    OCTO_TRY(octo_reserve_slots(scene, objects + 1));
    if (objects > 0) {
        OCTO_TRY(octo_pool_set_aside(&scene->spaces.object_pool, &scene->heap, objects + 1));
        OCTO_TRY(octo_map_resize(&scene->first_users, &scene->heap, objects));
    }
    return octo_reserve(&scene->heap, &scene->proxies, &scene->proxy_capacity, objects + 1, sizeof(octo_pick_proxy));
}

/*
 * Returns 31 random bits, which leaves a slot at least 2^31 generations. Scenes that live together differ in their
 * addresses, and those that reuse an address differ in the time.
 */
static uint32_t random_generation(const octo_scene *scene)
{
#if defined(TIME_UTC)
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    const uint64_t ticks = (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
#else
    const uint64_t ticks = (uint64_t)clock();
#endif
    return (uint32_t)(octo_hash(octo_hash(0, (uintptr_t)scene), ticks) >> 33);
}

octo_status octo_scene_create(const octo_scene_desc *desc, octo_scene **scene)
{
    if (!scene) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_scene_desc settings = desc ? *desc : (octo_scene_desc){0};
    octo_scene empty = {
        .on_object_destroyed = settings.on_object_destroyed, .context = settings.context, .revision = 1};
    OCTO_TRY(octo_choose_instruction_set(settings.instruction_set, &empty.instruction_set));
    OCTO_TRY(octo_heap_init(&empty.heap, settings.allocator));
    octo_scene *made = octo_allocate(&empty.heap, 1, sizeof *made);
    if (!made) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *made = empty;
    octo_spaces_init(&made->spaces);
    made->first_generation = settings.has_repeatable_handles ? 0 : random_generation(made);
    const octo_status status = reserve_capacity(made, settings.object_capacity);
    if (status != OCTO_OK) {
        octo_scene_free(made);
        return status;
    }
    *octo_data_at(made, octo_take_slot(made)) =
        (octo_object_data){.local = octo_affine_identity(), .index = OCTO_INDEX_NONE};
    *scene = made;
    return OCTO_OK;
}

uint64_t octo_scene_revision(const octo_scene *scene)
{
    return scene ? scene->revision : 0;
}

const octo_allocator *octo_scene_allocator(const octo_scene *scene)
{
    return scene ? &scene->heap.allocator : NULL;
}
