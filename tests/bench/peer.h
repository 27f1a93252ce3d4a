/* Embree, on one thread, robust, at its default build quality. */
#ifndef TESTS_BENCH_PEER_H
#define TESTS_BENCH_PEER_H

#include "workloads.h"

typedef struct peer peer;

/* Such as "Embree 4.4.0". */
const char *peer_name(void);

/* Starts Embree with nothing loaded. The workload must outlive it. */
peer *peer_create(const workload *work);
void peer_destroy(peer *embree);

/* Copies the meshes and builds their trees. */
void peer_build_meshes(peer *embree);

/* Makes an instance of each object, unless the only one is a mesh at the origin, and commits. */
void peer_build_scene(peer *embree);

peer *peer_load(const workload *work);

void peer_move(peer *embree, size_t object, const float matrix[16]);
void peer_commit(peer *embree);

/* The distance to the nearest hit, or infinity. */
float peer_pick(const peer *embree, const octo_ray *ray);

size_t peer_memory(const peer *embree);

#endif
