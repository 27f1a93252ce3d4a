/* A loaded model, made ready for the renderer. */
#ifndef DEMOS_COMMON_PARTS_H
#define DEMOS_COMMON_PARTS_H

#include "common/renderer.h"
#include "model/model.h"

/* A model_options hook that prints to the standard error. */
void parts_print_warning(const char *line, void *user);

void parts_add_meshes(renderer *painter, const model *loaded);

/* Gives each part its material's look, its pose and its drawn size. The caller frees the array, which is in the order
 * of the parts. */
look *parts_dress(octo_scene *scene, const model *loaded);

#endif
