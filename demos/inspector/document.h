/* An open model, with its selection and the history of its moves. It needs no window. */
#ifndef DEMOS_INSPECTOR_DOCUMENT_H
#define DEMOS_INSPECTOR_DOCUMENT_H

#include "common/look.h"
#include "common/orbit.h"
#include "model/model.h"

/* One part's share of a move, turn or scale. */
typedef struct change {
    octo_transform_change transforms;
    bool begins_move;
} change;

/* The arrays are in the order of the model's parts. */
typedef struct document {
    octo_scene *scene;
    model model;
    octo_box bounds; /* At rest and through its first animation, as it was loaded. Never empty. */
    bool is_z_up;
    size_t animation; /* ASSET_NONE: the model is at rest. */
    float seconds;    /* Into the animation. */
    look *looks;
    size_t selected_count;
    LIST_OF(change) history;
    size_t changes_in_force; /* The rest have been undone. */
} document;

/* With a NULL path the document is empty. On failure, only `model.error` means anything. */
bool document_open(document *self, const char *path, const model_options *options);
void document_close(document *self);

void document_pose(document *self, size_t animation, float seconds);

/* The view that a model opens in. */
orbit document_first_view(const document *self, const octo_rect *viewport);
void document_frame(const octo_box *box, const octo_rect *viewport, orbit *view);

/* These take only parts. */
bool document_is_selected(const document *self, octo_object part);
void document_select(document *self, octo_object part, bool is_selected);

/* Hidden parts are never selected. */
void document_select_all(document *self, bool is_selected);

/* Of the selection, or of the whole model as it is now if nothing is selected. */
octo_box document_selection_bounds(const document *self);

/* Adds a gesture to the history, in place of what has been undone. */
void document_record(document *self, const octo_transform_change *changes, size_t count);

/* Each returns the number of parts that it moves. */
size_t document_undo(document *self);
size_t document_redo(document *self);

#endif
