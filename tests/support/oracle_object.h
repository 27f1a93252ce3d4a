/* An object as the oracles see it: read through the public API, and placed in double precision. */
#ifndef TESTS_SUPPORT_ORACLE_OBJECT_H
#define TESTS_SUPPORT_ORACLE_OBJECT_H

#include "support/dvec.h"

#include <octopick/octopick.h>

#define BOX_TRIANGLES 12

typedef struct oracle_object {
    const octo_scene *scene;
    octo_object handle;
    octo_object_info info;
    octo_mesh_info mesh;
    float matrix[16];
    int rank;                 /* 3: solid; 2: flattened; less: collapsed */
    double handedness;        /* -1 if mirrored, else 1 */
    double condition;         /* how much the transform magnifies rounding errors */
    octo_precision precision; /* what the query tests, never the best */
    octo_outcome outcome;     /* what a hit on it gives */
    bool is_sectioned;        /* the query's section planes cut it */
    dvec box[8];              /* the corners of the world box if that is tested, else of the oriented box */
} oracle_object;

/* Reads an object. False if it has no mesh, or if the options leave it out. */
bool oracle_read(octo_scene *scene, octo_object handle, const octo_pick_options *options, oracle_object *object);

/* Places an object that has been read as a camera draws it, which matters for a billboard. False if that fails. */
bool oracle_turn_to(octo_scene *scene, const octo_camera *camera, oracle_object *object);

/* The triangles, segments or points that are tested, and their corners in world space. A box has twelve. */
size_t oracle_primitive_count(const oracle_object *object);
octo_primitive oracle_primitive(const oracle_object *object, size_t index, dvec corners[3]);

/* Whether it is a collider or a custom shape, and tested as such. */
static inline bool oracle_is_solid(const oracle_object *object)
{
    return object->precision == OCTO_PRECISION_TRIANGLES && object->mesh.shape >= OCTO_SHAPE_SPHERE;
}

/* The part that a primitive is in, or OCTO_NO_INDEX. */
uint32_t oracle_part(const oracle_object *object, size_t index);
bool oracle_is_hidden(const oracle_object *object, size_t index);

bool oracle_has_uvs(const oracle_object *object);
dvec oracle_blend_uvs(const octo_primitive *primitive, dvec weights);

#endif
