/* Giving back the memory that destroyed objects have left. Each step leaves a valid scene, whichever fails. */
#include "scene/scene.h"

/* A page with an older slot is kept, so that new slots never start near the end of their generations. */
#define MAX_FORGOTTEN_GENERATION 0xc0000000u

static size_t end_of_page(const octo_scene *scene, size_t page)
{
    const size_t end = (page + 1) * OCTO_PAGE_SIZE;
    return end < scene->slot_count ? end : scene->slot_count;
}

/* Frees a page that has no objects. New slots then start beyond its generations, so its dead handles stay dead. */
static void vacate_page(octo_scene *scene, size_t page)
{
    uint32_t last_generation = scene->first_generation;
    for (size_t slot = page * OCTO_PAGE_SIZE; slot < end_of_page(scene, page); slot++) {
        const octo_object_data *data = octo_data_at(scene, (octo_slot)slot);
        if (data->is_alive || data->generation > MAX_FORGOTTEN_GENERATION) {
            return;
        }
        last_generation = data->generation > last_generation ? data->generation : last_generation;
    }
    scene->first_generation = last_generation;
    octo_free(&scene->heap, scene->pages[page], OCTO_PAGE_SIZE, sizeof(octo_object_data));
    scene->pages[page] = scene->vacant_page;
    scene->vacant_count++;
}

/* The lowest slots are used first, so that a later trim finds the rest empty. */
static void relink_free_slots(octo_scene *scene)
{
    scene->free_count = 0;
    for (size_t slot = scene->slot_count - 1; slot > OCTO_ROOT_SLOT; slot--) {
        if (scene->pages[slot / OCTO_PAGE_SIZE] != scene->vacant_page &&
            !octo_data_at(scene, (octo_slot)slot)->is_alive) {
            octo_free_slot(scene, (octo_slot)slot);
        }
    }
}

static octo_status trim_pages(octo_scene *scene)
{
    if (!scene->vacant_page && scene->page_count > 1) {
        scene->vacant_page = octo_allocate_dead_page(scene);
        OCTO_TRY(scene->vacant_page ? OCTO_OK : OCTO_ERROR_OUT_OF_MEMORY);
    }
    for (size_t page = 1; page < scene->page_count; page++) {
        if (scene->pages[page] != scene->vacant_page) {
            vacate_page(scene, page);
        }
    }
    while (scene->pages[scene->page_count - 1] == scene->vacant_page) {
        scene->page_count--;
        scene->vacant_count--;
    }
    scene->slot_count = end_of_page(scene, scene->page_count - 1);
    scene->first_vacant = 0;
    relink_free_slots(scene);
    if (scene->vacant_count == 0) {
        octo_free(&scene->heap, scene->vacant_page, OCTO_PAGE_SIZE, sizeof(octo_object_data));
        scene->vacant_page = NULL;
    }
    return OCTO_OK;
}

static octo_status trim_indexes(octo_scene *scene)
{
    octo_octree_pool *pool = &scene->spaces.object_pool;
    octo_octree_pool packed = {0};
    octo_status status = octo_pool_reserve_items(&packed, &scene->heap, scene->slot_count);
    if (status == OCTO_OK) {
        status = octo_pool_reserve_nodes(&packed, &scene->heap, pool->node_count - pool->free_count);
    }
    if (status != OCTO_OK) {
        octo_pool_free(&packed, &scene->heap);
        return status;
    }
    for (size_t number = 0; number < scene->spaces.count; number++) {
        octo_space *space = octo_space_at(&scene->spaces, number);
        for (size_t kind = 0; space && kind < OCTO_INDEX_COUNT; kind++) {
            octo_octree_repack(&space->indexes[kind], &scene->heap, &packed);
        }
    }
    octo_pool_free(pool, &scene->heap);
    *pool = packed;
    return OCTO_OK;
}

octo_status octo_scene_trim(octo_scene *scene)
{
    OCTO_TRY(octo_scene_refresh(scene));
    octo_heap *heap = &scene->heap;
    /* A destroy hook that is running still needs the dead objects' data. */
    OCTO_TRY(scene->is_notifying ? OCTO_OK : trim_pages(scene));
    OCTO_TRY(trim_indexes(scene));
    OCTO_TRY(octo_shrink(heap, &scene->proxies, &scene->proxy_capacity, scene->slot_count, sizeof(octo_pick_proxy)));
    OCTO_TRY(octo_shrink(heap, &scene->pending, &scene->pending_capacity, scene->page_count * OCTO_PAGE_SIZE,
                         sizeof(octo_slot)));
    OCTO_TRY(octo_shrink(heap, &scene->living, &scene->living_capacity, scene->page_count * OCTO_PAGE_SIZE,
                         sizeof(uint32_t)));
    OCTO_TRY(octo_shrink(heap, &scene->pages, &scene->page_capacity, scene->page_count, sizeof(octo_object_data *)));
    return octo_map_resize(&scene->first_users, heap, scene->first_users.count);
}
