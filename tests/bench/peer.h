/* Embree, on one thread. */
#ifndef TESTS_BENCH_PEER_H
#define TESTS_BENCH_PEER_H

#include "workloads.h"

typedef struct peer peer;

/* All but the first read the workload's arrays in place, as a borrowed mesh does. */
typedef enum peer_setting {
    PEER_ROBUST,      /* watertight as Octopick is, at the default build quality */
    PEER_QUICK_PICK,  /* not robust */
    PEER_QUICK_BUILD, /* not robust, with RTC_BUILD_QUALITY_LOW */
    PEER_DYNAMIC,     /* the same, with RTC_SCENE_FLAG_DYNAMIC */
    PEER_COMPACT,     /* not robust, with RTC_SCENE_FLAG_COMPACT */
    PEER_REFIT        /* not robust, in a dynamic scene of low quality, for peer_deform() */
} peer_setting;

/* Such as "Embree 4.4.0". */
const char *peer_name(void);

/* Starts Embree with nothing loaded. The workload must outlive it. */
peer *peer_create(const workload *work, peer_setting setting);
void peer_destroy(peer *embree);

/* Builds the meshes' trees. */
void peer_build_meshes(peer *embree);

/* Makes an instance of each object, unless the only one is a mesh at the origin, and commits. */
void peer_build_scene(peer *embree);

peer *peer_load(const workload *work);
peer *peer_load_with(const workload *work, peer_setting setting);

void peer_move(peer *embree, size_t object, const float matrix[16]);

/* Gives the buffer to write an object's vertices to, in the world. The next commit refits its own tree to them. */
float *peer_deform(peer *embree, size_t object);

void peer_commit(peer *embree);

/* The distance to the nearest hit, or infinity. */
float peer_pick(const peer *embree, const octo_ray *ray);

/* The distance to the closest point. The scene is one indexed mesh at the origin, whose arrays Embree reads in place.
 */
float peer_closest_distance(peer *embree, const float point[3]);

size_t peer_memory(const peer *embree);

#endif
