/* Hundreds of dancing octopuses, each with a label. */
#ifndef DEMOS_CROWD_CROWD_H
#define DEMOS_CROWD_CROWD_H

#include "common/demo.h"
#include "crowd/octopus.h"

enum { CROWD_ROW = 20, CROWD_SIZE = 300, CREATURE_LAYER = 1, LABEL_LAYER = 2 };

typedef struct creature {
    look look; /* First, since the renderer takes an object's user data for its look. */
    octo_object body, label;
    mat4s joints[OCTOPUS_JOINTS];
    float phase, tempo;
} creature;

typedef struct crowd {
    demo *app;
    octo_scene *scene;
    octo_manager *manager;
    creature creatures[CROWD_SIZE];
    bool is_paused, wants_check;
} crowd;

/* Where a label is drawn, in points. */
typedef struct placed_label {
    const creature *owner;
    octo_rect box;
    float depth;
} placed_label;

void labels_add(crowd *self);

/* Lists the labels in front of the camera, the farthest first, and returns their number. */
size_t labels_place(const crowd *self, placed_label labels[CROWD_SIZE]);

/* Picks every pixel, compares the hit with what the GPU draws there, and prints the counts. */
void check_picks(crowd *self);

#endif
