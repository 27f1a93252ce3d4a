/* The reference that a script's scene is compared with: a list of objects, and no index. */
#ifndef TESTS_TRUST_MODEL_MODEL_H
#define TESTS_TRUST_MODEL_MODEL_H

#include "support/counting_allocator.h"
#include "support/random_scene.h"
#include "trust/model/interpreter.h"
#include "trust/require.h"

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

enum { MODEL_OBJECTS = 400, MODEL_BATCHES = 8, MODEL_BATCH_RAYS = 6, MODEL_POINTERS = 8 };

/* A view of a few pixels, for the driver's searches: one that fails tries every pixel. */
enum { MODEL_INSET = 3 };

typedef struct model_object {
    octo_object handle;
    struct model_object *parent;
    size_t joined;         /* when it got its parent */
    octo_object_info info; /* without the links and the depth */
    float local[16];
    float effect_scale[3];
    uint32_t holds;
    unsigned entered; /* bit n: pointer n has entered it and not left */
    bool is_alive;
    bool is_destroy_notified; /* the scene's hook has reported its destruction */
    bool has_had_behavior;    /* it has had a behavior, which may move it, scale it and hold it pickable */
} model_object;

typedef struct model_batch {
    octo_ticket ticket; /* 0: unused */
    size_t count;
    bool has_callback;
} model_batch;

/* What the events so far say that a pointer is doing. */
typedef struct model_pointer {
    unsigned buttons;
    bool is_dragging, is_over_drop_target, is_captured, is_pinching;
} model_pointer;

typedef struct model {
    const uint8_t *bytes; /* what is left of the script */
    size_t size;
    tally *totals;
    unsigned nesting; /* of steps taken from callbacks */
    bool is_muted;    /* callbacks take no steps */
    bool is_closing;
    bool is_extreme; /* it has held numbers that the oracle cannot judge */

    allocation_counts counts;
    octo_allocator allocator;
    random_scene world;                  /* the real scene, its living objects, and the meshes and mask at hand */
    model_object objects[MODEL_OBJECTS]; /* the dead too, oldest first */
    size_t object_count;
    size_t joins;

    octo_batch_queue *queue;
    model_batch batches[MODEL_BATCHES];
    octo_ticket last_ticket;
    bool is_processing;

    octo_manager *manager; /* NULL while there is none */
    octo_event_log *log;
    model_pointer pointers[MODEL_POINTERS];
    float last_pixel[2];
    octo_hit late_hit;
    size_t subscriptions; /* listeners and behaviors whose end has yet to be announced */
} model;

/* NULL unless the handle names a living object. */
model_object *model_find(model *state, octo_object handle);

/* Records an object that the scene has just made. Its transform is the caller's to fill in. */
model_object *model_add(model *state, octo_object handle, const octo_object_desc *desc);
void model_set_parent(model *state, model_object *object, model_object *parent);
void model_destroy(model *state, const model_object *root);

bool model_is_within(const model_object *object, const model_object *root);

/* Requires that a query with these options, which may be NULL, is allowed to find the object. */
void require_findable(model *state, octo_object handle, const octo_pick_options *options);

/* Compares what can be read without bringing anything up to date. */
void require_same_properties(model *state);

/* Compares what an object inherits, and its place among the others. */
void require_same_hierarchy(model *state, const model_object *object);

#endif
