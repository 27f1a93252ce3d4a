/* The scenes, views and calls of the cliff table. */
#ifndef TESTS_BENCH_CLIFF_STAGE_H
#define TESTS_BENCH_CLIFF_STAGE_H

#include "report.h"
#include "workloads.h"

/* The cast is how many objects the calls that take a list are given. */
enum { SMALL_LIST = 256, LARGE_LIST = 10000, BATCH = 64, LASSO_POINTS = 2000, CAST = 100 };

/* Each is a bit, so that a call can name those that it runs in. */
typedef enum scene_kind {
    CROWD = 1,
    GROUP = 2,  /* the crowd in subassemblies of about 300, under a root that has moved */
    NESTED = 4, /* the same, and every subassembly has moved too */
    LABELS = 8, /* the group, all billboards */
    CLOUD = 16,
    SCAN = 32, /* the cloud, with a drawn size */
    GROUPS = GROUP | NESTED | LABELS,
    OBJECTS = CROWD | GROUPS,
    POINTS = CLOUD | SCAN
} scene_kind;

/* A wall hides everything, or a section cuts away nine tenths, or the scene is 25 pixels wide. */
typedef enum view { EASY, HIDDEN, CUT, FAR, VIEW_COUNT } view;

/* A scene, and the state of the call being measured. */
typedef struct stage {
    workload work;
    octo_scene *scene;
    octo_object *objects;
    octo_object root, subassembly; /* OCTO_NONE without groups */
    octo_object wall;
    octo_object anchor; /* an empty root */
    octo_object map;    /* hidden, with a tile for each object or point */
    octo_object figure; /* it has a skin, and two parts */
    octo_alpha_mask *mask;
    octo_batch_queue *queue;
    octo_camera camera;
    octo_plane section;
    octo_pick_options options;
    octo_query_stats stats;
    rng source;
    float pixel[2];
    float reach; /* the scene's radius on screen, in pixels */
    octo_ray ray;
    void *results;
    float lasso[LASSO_POINTS][2];
} stage;

/* Makes one call, and returns the size of its answer. */
typedef size_t (*call)(stage *on);

typedef struct named_call {
    const char *name; /* NULL ends a list */
    call make;
    unsigned scenes;
    bool has_views; /* false if the view makes no difference */
} named_call;

extern const named_call cliff_queries[], cliff_edits[];

/* `size` counts objects, or tens of points. */
void open_stage(stage *on, scene_kind kind, size_t size);
void close_stage(stage *on);
void set_view(stage *on, view kind);

static inline octo_object any_object(stage *on)
{
    return on->objects[random_below(&on->source, on->work.count)];
}

#endif
