/*
 * One step of a script. It draws valid arguments, and corrupts some if the script says so. Each fault that it finds in
 * them is noted as the status that names it; the library must then return one of those, and with none, OCTO_OK.
 */
#ifndef TESTS_TRUST_MODEL_CALL_H
#define TESTS_TRUST_MODEL_CALL_H

#include "trust/model/model.h"

typedef struct call {
    model *state;
    octo_scene *scene;         /* the model's, or NULL where that is the pointer left out */
    rng *source;               /* seeded by the script, for the bulk of the arguments */
    bool may_be_invalid;       /* arguments may be corrupted */
    bool is_extreme;           /* one was given a finite value that no real scene has */
    unsigned omitted;          /* which of the required pointers is NULL, counted from the scene as 1; 0: none */
    uint64_t faults;           /* bit n: status n names a fault in the arguments */
    uint64_t allowed_statuses; /* bit n: status n is allowed, for a reason that the model does not work out */
    bool may_dispatch;         /* so behaviors may change the scene before the call fails */
    size_t refusals, steps;    /* when the call began */
    uint64_t revision;
} call;

call begin_call(model *state);

/* The next byte of the script, below `bound`. A script that has run out gives 0. */
unsigned draw(call *step, size_t bound);

/* Whether to corrupt the next argument. */
bool should_corrupt(call *step);

void note_fault(call *step, bool is_present, octo_status status);
void allow_status(call *step, bool is_present, octo_status status);

/* Checks a status, and says whether it is OCTO_OK. A refused call must not have changed the scene. */
#define succeeds(step, status) require_expected_status(step, status, __FILE__, __LINE__)
bool require_expected_status(call *step, octo_status status, const char *file, int line);

/* A required pointer, or NULL if it is the one to leave out. */
#define GIVEN(step, number, pointer) (is_omitted(step, number) ? NULL : (pointer))
#define SCENE(step) GIVEN(step, 1, (step)->scene)
bool is_omitted(call *step, unsigned number);

/* May replace some of the values by zero, NaN, infinity, the very large or small, or any bits. Says if it did. */
bool perturb(call *step, float *values, size_t count);

/* These perturb their values, and note what is then wrong with them. */
void corrupt_floats(call *step, float *values, size_t count);
void corrupt_direction(call *step, float *values, size_t count);
void corrupt_length(call *step, float *length);
void corrupt_matrix(call *step, float matrix[16]);
unsigned corrupt_enum(call *step, unsigned value, unsigned count);

/* A living object's handle, or one that is dead, forged or OCTO_NONE. It notes no fault. */
octo_object draw_handle(call *step);

/* As draw_handle, but it is a fault if the object, which is also returned, is not alive. */
model_object *draw_object(call *step, octo_object *handle);

/* As draw_object, but usually one that suits, if there is any. */
model_object *draw_object_preferring(call *step, bool (*suits)(const model_object *object), octo_object *handle);

/* As draw_object, where OCTO_NONE is allowed too. */
model_object *draw_object_or_none(call *step, octo_object *handle);

octo_mesh *draw_mesh(call *step);
octo_ray draw_ray(call *step);
octo_camera draw_camera(call *step);
octo_distortion draw_distortion(call *step);
void draw_pixel(call *step, float pixel[2]);

/* Returns `storage` filled in, or NULL. */
const octo_pick_options *draw_options(call *step, octo_pick_options *storage);

#endif
