/*
 * What the parts of the reader share. The program reads one file and exits, so it frees little, and a failure is a
 * call to die(), which tells the parent the cause.
 */
#ifndef DEMOS_READER_READER_H
#define DEMOS_READER_READER_H

#include "model/asset.h"

#include <stdio.h>

/* parent.c: messages to the process that started this one. */
void parent_connect(void);
void reader_warn(const char *format, ...) PRINTF_LIKE(1);
void reader_suspect(const char *cause_of_any_failure);
void reader_omit(const char *format, ...) PRINTF_LIKE(1); /* Both: what is left out may be all that there was. */
void reader_progress(const char *stage, float fraction);  /* `stage` is a literal. */
void parent_send_progress(void);
NO_RETURN void parent_send_asset(asset *made);

/* watchdog.c */

/* Runs `work` on a thread, and dies if it passes a limit. A limit of 0 grows with watchdog_count_input(). */
NO_RETURN void watchdog_run(void *(*work)(void *user), void *user, double seconds, double mebibytes);
void watchdog_count_input(size_t bytes);

/* paths.c: opens a file that a model names, forgiving backslashes, letter case and another machine's folders. */
FILE *open_beside(const char *model_path, const char *name);

/* images.c: these return an image without bytes, after a warning, if it cannot be read. */

/* Closes the file, which is NULL if it is missing. `has_alpha` may be NULL. */
asset_image image_decode(FILE *file, const char *name, bool *has_alpha);
asset_image image_create(uint32_t width, uint32_t height, octo_pixel_format format);
size_t image_add(asset *made, asset_image image); /* ASSET_NONE for one without bytes. */

/* hierarchy.c */
asset_name name_copy(const char *text);
size_t node_add(asset *made, const char *name, size_t parent); /* With no transform. */
/* Adds nothing for an empty mesh. The morph weights start at 0. */
void part_add(asset *made, size_t node, size_t mesh, size_t skin);
/* Checks a channel, and adds it to the last animation. */
void channel_add(asset *made, const asset_channel *channel);

/* primitives.c */

/* The numbers are glTF's. */
typedef enum topology {
    TOPOLOGY_POINTS,
    TOPOLOGY_LINES,
    TOPOLOGY_LINE_LOOP,
    TOPOLOGY_LINE_STRIP,
    TOPOLOGY_TRIANGLES,
    TOPOLOGY_TRIANGLE_STRIP,
    TOPOLOGY_TRIANGLE_FAN
} topology;

/* With NULL `indices`, the vertices are taken in turn. */
void mesh_add_primitives(asset_mesh *mesh, topology kind, const uint32_t *indices, size_t count);
/* Checks and mends a mesh whose material is there already, adds it, and returns its index. */
size_t mesh_add(asset *made, asset_mesh *mesh);

/* alpha.c */
float alpha_at_vertex(const asset *made, const asset_mesh *mesh, uint32_t vertex);
/* Gives each mesh of triangles the mask that has the holes which its material draws. */
void alpha_make_masks(asset *made);

/* origin.c */
typedef struct extent {
    double centre[3], radius;
    double reach;       /* The largest coordinate, of a vertex or a node, in the units of the whole. */
    double float_reach; /* Likewise, of those that have been rounded to floats. */
} extent;

extent origin_measure(const asset *made, bool has_float_nodes);
bool origin_is_far(const extent *size, double reach);
/* True for eastings and northings in x and y, which leave z for the height. */
bool origin_is_on_a_map(const extent *size);
/* Brings a far model to the origin, and warns if floats have cost it precision. */
void origin_choose(asset *made, const extent *size);

#endif
