#include "peer.h"

#include "report.h"

#if EMBREE == 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <cglm/struct/vec3.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct peer {
    const workload *work;
    peer_setting setting;
    float **positions;       /* of each mesh, with the padding that Embree reads */
    const uint32_t *indices; /* of the last mesh */
    RTCDevice device;
    RTCScene *meshes;
    RTCScene scene;
    RTCGeometry *instances;
    ssize_t memory;
};

const char *peer_name(void)
{
    return "Embree " RTC_VERSION_STRING;
}

static bool count_memory(void *context, ssize_t bytes, bool is_after)
{
    (void)is_after;
    ((peer *)context)->memory += bytes;
    return true;
}

static void fail(void *context, enum RTCError error, const char *message)
{
    (void)context;
    fprintf(stderr, "bench: Embree failed with error %d: %s\n", (int)error, message ? message : "");
    exit(EXIT_FAILURE);
}

peer *peer_create(const workload *work, peer_setting setting)
{
    peer *embree = must_allocate(1, sizeof *embree);
    *embree = (peer){.work = work,
                     .setting = setting,
                     .positions = must_allocate(work->mesh_count, sizeof(float *)),
                     .device = rtcNewDevice("threads=1"),
                     .meshes = must_allocate(work->mesh_count, sizeof(RTCScene)),
                     .instances = must_allocate(work->count, sizeof(RTCGeometry))};
    if (!embree->device) {
        fail(NULL, rtcGetDeviceError(NULL), "no device");
    }
    rtcSetDeviceErrorFunction(embree->device, fail, NULL);
    rtcSetDeviceMemoryMonitorFunction(embree->device, count_memory, embree);
    for (size_t i = 0; i < work->mesh_count && setting != PEER_ROBUST; i++) {
        octo_mesh_info info;
        if (octo_mesh_get_info(work->meshes[i], &info) == OCTO_OK) {
            embree->positions[i] = must_allocate(3 * info.vertex_count + 1, sizeof(float));
            memcpy(embree->positions[i], info.positions, 3 * sizeof(float) * info.vertex_count);
            embree->indices = info.indices;
        }
    }
    return embree;
}

void peer_destroy(peer *embree)
{
    if (embree->scene) {
        rtcReleaseScene(embree->scene);
    }
    for (size_t i = 0; i < embree->work->mesh_count; i++) {
        if (embree->meshes[i]) {
            rtcReleaseScene(embree->meshes[i]);
        }
        free(embree->positions[i]);
    }
    rtcReleaseDevice(embree->device);
    free(embree->positions);
    free(embree->meshes);
    free(embree->instances);
    free(embree);
}

static enum RTCBuildQuality quality_of(const peer *embree)
{
    return embree->setting == PEER_QUICK_BUILD || embree->setting == PEER_REFIT || embree->setting == PEER_DYNAMIC
               ? RTC_BUILD_QUALITY_LOW
               : RTC_BUILD_QUALITY_MEDIUM;
}

static RTCScene new_scene(const peer *embree)
{
    RTCScene scene = rtcNewScene(embree->device);
    static const enum RTCSceneFlags flags[] = {[PEER_ROBUST] = RTC_SCENE_FLAG_ROBUST,
                                               [PEER_DYNAMIC] = RTC_SCENE_FLAG_DYNAMIC,
                                               [PEER_COMPACT] = RTC_SCENE_FLAG_COMPACT,
                                               [PEER_REFIT] = RTC_SCENE_FLAG_DYNAMIC};
    rtcSetSceneFlags(scene, flags[embree->setting]);
    rtcSetSceneBuildQuality(scene, quality_of(embree));
    return scene;
}

static void attach(RTCScene scene, RTCGeometry geometry)
{
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
}

static RTCScene build_mesh(const peer *embree, size_t number)
{
    octo_mesh_info info;
    must(octo_mesh_get_info(embree->work->meshes[number], &info));
    RTCGeometry geometry = rtcNewGeometry(embree->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetGeometryBuildQuality(geometry, quality_of(embree));
    const bool shares = embree->setting != PEER_ROBUST;
    if (shares) {
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, embree->positions[number], 0,
                                   3 * sizeof(float), info.vertex_count);
    } else {
        memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 3 * sizeof(float),
                                       info.vertex_count),
               info.positions, 3 * sizeof(float) * info.vertex_count);
    }
    if (shares && info.indices) {
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, info.indices, 0,
                                   3 * sizeof(uint32_t), info.primitive_count);
    } else {
        uint32_t *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                    3 * sizeof(uint32_t), info.primitive_count);
        for (size_t i = 0; i < 3 * info.primitive_count; i++) {
            indices[i] = info.indices ? info.indices[i] : (uint32_t)i;
        }
    }
    RTCScene scene = new_scene(embree);
    attach(scene, geometry);
    rtcCommitScene(scene);
    return scene;
}

void peer_build_meshes(peer *embree)
{
    for (size_t i = 0; i < embree->work->mesh_count; i++) {
        embree->meshes[i] = embree->work->meshes[i] ? build_mesh(embree, i) : NULL;
    }
}

static bool is_identity(const float matrix[16])
{
    bool same = true;
    for (int i = 0; i < 16; i++) {
        same &= matrix[i] == (i % 5 == 0 ? 1.0f : 0.0f);
    }
    return same;
}

void peer_build_scene(peer *embree)
{
    const workload *work = embree->work;
    if (work->count == 1 && is_identity(work->placements[0].matrix)) {
        embree->scene = embree->meshes[work->placements[0].mesh];
        rtcRetainScene(embree->scene);
        return;
    }
    embree->scene = new_scene(embree);
    for (size_t i = 0; i < work->count; i++) {
        RTCGeometry instance = rtcNewGeometry(embree->device, RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(instance, embree->meshes[work->placements[i].mesh]);
        rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, work->placements[i].matrix);
        attach(embree->scene, instance);
        embree->instances[i] = instance;
    }
    peer_commit(embree);
}

peer *peer_load(const workload *work)
{
    return peer_load_with(work, PEER_ROBUST);
}

peer *peer_load_with(const workload *work, peer_setting setting)
{
    peer *embree = peer_create(work, setting);
    peer_build_meshes(embree);
    peer_build_scene(embree);
    return embree;
}

void peer_move(peer *embree, size_t object, const float matrix[16])
{
    rtcSetGeometryTransform(embree->instances[object], 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, matrix);
    rtcCommitGeometry(embree->instances[object]);
}

static RTCGeometry add_deforming(peer *embree, const octo_mesh *mesh)
{
    octo_mesh_info info;
    must(octo_mesh_get_info(mesh, &info));
    RTCGeometry geometry = rtcNewGeometry(embree->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_REFIT);
    (void)rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 3 * sizeof(float),
                                  info.vertex_count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, info.indices, 0,
                               3 * sizeof(uint32_t), info.primitive_count);
    embree->scene = embree->scene ? embree->scene : new_scene(embree);
    attach(embree->scene, geometry);
    return geometry;
}

float *peer_deform(peer *embree, size_t object)
{
    if (!embree->instances[object]) {
        embree->instances[object] = add_deforming(embree, embree->work->meshes[embree->work->placements[object].mesh]);
    }
    rtcUpdateGeometryBuffer(embree->instances[object], RTC_BUFFER_TYPE_VERTEX, 0);
    rtcCommitGeometry(embree->instances[object]);
    return rtcGetGeometryBufferData(embree->instances[object], RTC_BUFFER_TYPE_VERTEX, 0);
}

void peer_commit(peer *embree)
{
    rtcCommitScene(embree->scene);
}

float peer_pick(const peer *embree, const octo_ray *ray)
{
    struct RTCRayHit query;
    query.ray = (struct RTCRay){
        .org_x = ray->origin[0],
        .org_y = ray->origin[1],
        .org_z = ray->origin[2],
        .tnear = ray->min_distance,
        .dir_x = ray->direction[0],
        .dir_y = ray->direction[1],
        .dir_z = ray->direction[2],
        .tfar = ray->max_distance,
        .mask = UINT32_MAX,
    };
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if EMBREE == 4
    rtcIntersect1(embree->scene, &query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(embree->scene, &context, &query);
#endif
    return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? INFINITY : query.ray.tfar;
}

/* The usual test of a triangle's Voronoi regions, in floats. It returns the step from `a` to the closest point. */
static vec3s step_to_closest(vec3s ab, vec3s ac, vec3s ap)
{
    const vec3s bp = glms_vec3_sub(ap, ab);
    const vec3s cp = glms_vec3_sub(ap, ac);
    const float at_a[2] = {glms_vec3_dot(ab, ap), glms_vec3_dot(ac, ap)};
    if (at_a[0] <= 0 && at_a[1] <= 0) {
        return glms_vec3_zero();
    }
    const float at_b[2] = {glms_vec3_dot(ab, bp), glms_vec3_dot(ac, bp)};
    if (at_b[0] >= 0 && at_b[1] <= at_b[0]) {
        return ab;
    }
    const float at_c[2] = {glms_vec3_dot(ab, cp), glms_vec3_dot(ac, cp)};
    if (at_c[1] >= 0 && at_c[0] <= at_c[1]) {
        return ac;
    }
    const float of_c = at_a[0] * at_b[1] - at_b[0] * at_a[1];
    if (of_c <= 0 && at_a[0] >= 0 && at_b[0] <= 0) {
        return glms_vec3_scale(ab, at_a[0] / (at_a[0] - at_b[0]));
    }
    const float of_b = at_c[0] * at_a[1] - at_a[0] * at_c[1];
    if (of_b <= 0 && at_a[1] >= 0 && at_c[1] <= 0) {
        return glms_vec3_scale(ac, at_a[1] / (at_a[1] - at_c[1]));
    }
    const float of_a = at_b[0] * at_c[1] - at_c[0] * at_b[1];
    const float along_bc[2] = {at_b[1] - at_b[0], at_c[0] - at_c[1]};
    if (of_a <= 0 && along_bc[0] >= 0 && along_bc[1] >= 0) {
        return glms_vec3_lerp(ab, ac, along_bc[0] / (along_bc[0] + along_bc[1]));
    }
    return glms_vec3_scale(glms_vec3_muladds(ab, of_b, glms_vec3_scale(ac, of_c)), 1 / (of_a + of_b + of_c));
}

static bool shrink_to_triangle(struct RTCPointQueryFunctionArguments *arguments)
{
    const peer *embree = arguments->userPtr;
    struct RTCPointQuery *query = arguments->query;
    vec3s corners[3];
    for (size_t i = 0; i < 3; i++) {
        memcpy(corners[i].raw, &embree->positions[0][3 * (size_t)embree->indices[3 * (size_t)arguments->primID + i]],
               sizeof corners[i].raw);
    }
    const vec3s ap = glms_vec3_sub((vec3s){{query->x, query->y, query->z}}, corners[0]);
    const float distance = glms_vec3_distance(
        step_to_closest(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]), ap), ap);
    const bool is_nearer = distance < query->radius;
    query->radius = is_nearer ? distance : query->radius;
    return is_nearer;
}

float peer_closest_distance(peer *embree, const float point[3])
{
    struct RTCPointQuery query = {.x = point[0], .y = point[1], .z = point[2], .radius = INFINITY};
    struct RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    (void)rtcPointQuery(embree->scene, &query, &context, shrink_to_triangle, embree);
    return query.radius;
}

size_t peer_memory(const peer *embree)
{
    return (size_t)embree->memory;
}
