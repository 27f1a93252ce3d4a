#include "interaction/listeners.h"
#include "interaction/state.h"
#include "testing/label.h"

#include <octopick/event_log.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct octo_event_log {
    octo_heap heap;
    octo_manager *manager; /* NULL once it is destroyed */
    octo_subscriber *watcher;
    char *text;
    size_t length;
    size_t capacity;
    bool has_lost_text;
};

static const char *const kind_names[OCTO_POINTER_KIND_COUNT] = {"mouse", "touch", "pen", "ray"};
static const char *const button_suffixes[OCTO_BUTTON_COUNT] = {"", " middle", " right", " back", " forward"};

static void append(octo_event_log *log, const char *text)
{
    const size_t length = strlen(text);
    if (octo_reserve(&log->heap, &log->text, &log->capacity, log->length + length + 1, 1) != OCTO_OK) {
        log->has_lost_text = true;
        return;
    }
    memcpy(log->text + log->length, text, length + 1);
    log->length += length;
}

static void append_object(octo_event_log *log, const char *prefix, const octo_scene *scene, octo_object object)
{
    const octo_label label = octo_label_of(scene, object);
    append(log, prefix);
    append(log, label.text);
}

static void write_line(octo_event *event, void *user)
{
    octo_event_log *log = user;
    append(log, octo_event_type_name(event->type));
    append_object(log, " ", event->scene, event->target);
    if (event->type >= OCTO_EVENT_DRAG_ENTER && event->type <= OCTO_EVENT_DROP) {
        append_object(log, " with ", event->scene, event->related);
    }
    if (event->type == OCTO_EVENT_PART_ENTER || event->type == OCTO_EVENT_PART_LEAVE) {
        char part[32];
        (void)snprintf(part, sizeof part, " part %" PRIu32, event->hit.part);
        append(log, part);
    }
    append(log, button_suffixes[event->button]);
    append(log, event->cancelled ? " cancelled" : "");
    if (event->kind != OCTO_POINTER_MOUSE || event->pointer != 0) {
        char pointer[32];
        (void)snprintf(pointer, sizeof pointer, " %s %" PRIu64, kind_names[event->kind], event->pointer);
        append(log, pointer);
    }
    append(log, "\n");
}

static void on_watcher_removed(octo_manager *manager, octo_subscriber *watcher)
{
    (void)manager;
    octo_event_log *log = watcher->user;
    log->manager = NULL;
}

octo_status octo_event_log_create(octo_manager *manager, const octo_event_log_desc *desc, octo_event_log **log)
{
    if (!manager || !log) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_event_log_desc resolved = desc ? *desc : (octo_event_log_desc){0};
    octo_heap heap = {.allocator = manager->heap.allocator};
    octo_event_log *made = octo_allocate(&heap, 1, sizeof *made);
    if (!made) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *made = (octo_event_log){.heap = heap, .manager = manager};
    const octo_subscriber watcher = {
        .callback = write_line,
        .user = made,
        .on_removed = on_watcher_removed,
        .size = sizeof watcher,
        .types = (resolved.only != 0 ? resolved.only : UINT32_MAX) & octo_edition_types(manager) & ~resolved.except,
    };
    const octo_status status = octo_listener_list_append(manager, &manager->watchers, &watcher, &made->watcher);
    if (status != OCTO_OK) {
        octo_free(&heap, made, 1, sizeof *made);
        return status;
    }
    *log = made;
    return OCTO_OK;
}

void octo_event_log_destroy(octo_event_log *log)
{
    if (!log) {
        return;
    }
    if (log->manager) {
        octo_unsubscribe(log->manager, &log->manager->watchers, log->watcher);
    }
    octo_free(&log->heap, log->text, log->capacity, 1);
    octo_free(&log->heap, log, 1, sizeof *log);
}

const char *octo_event_log_take(octo_event_log *log)
{
    if (!log) {
        return "";
    }
    const char *lines = log->length > 0 ? log->text : "";
    const char *text = log->has_lost_text ? "(out of memory)\n" : lines;
    log->length = 0;
    log->has_lost_text = false;
    return text;
}
