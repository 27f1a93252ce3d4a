/* The state of the window while it shows one document, and what its parts offer each other. */
#ifndef DEMOS_INSPECTOR_INSPECTOR_H
#define DEMOS_INSPECTOR_INSPECTOR_H

#include "common/demo.h"
#include "inspector/loading.h"

#include <octopick/gl.h>

typedef enum tool { TOOL_SELECT, TOOL_MARQUEE, TOOL_LASSO, TOOL_MEASURE } tool;
typedef enum method { METHOD_TRIANGLES, METHOD_BOXES, METHOD_GPU, METHOD_COUNT } method;

enum { AXIS_COUNT = 3, NO_AXIS = -1, LENGTH_SIZE = 24, STATUS_HEIGHT = 30, SECTION_INK = 0xff8ad8 };

/* A marquee or a lasso being drawn, in pixels. */
typedef struct outline {
    bool is_pressed, has_moved, is_lasso;
    LIST_OF(vec2s) points;
} outline;

typedef struct inspector {
    demo *app;
    document *document;
    loading *loading;
    octo_manager *manager;
    octo_gl_picker *gpu; /* Made when it is first asked for. */

    tool tool;
    method method;
    uint32_t handles; /* Of the gizmo. */
    bool is_local, snaps, selects_visible_only, shows_help, is_playing;
    int section_axis;

    octo_object gizmo, section_gizmo, section_marker;
    outline outline;
    vec2s last_click;
    vec3s measured[2];
    size_t measured_count;
    char notice[MODEL_MESSAGE_SIZE]; /* The latest thing to have happened. */
    bool is_notice_bad;
} inspector;

/* picking.c */
extern const char *const method_names[METHOD_COUNT];
octo_precision picking_precision(method chosen);
octo_pick_options picking_model_options(const inspector *self);
void picking_apply(inspector *self);
void picking_set_method(inspector *self, method chosen);
bool picking_is_part(const inspector *self, octo_object object);
void picking_index_creases(const inspector *self);
/* If snapping is on, what is visible near a pixel: a corner, midpoint or edge for the measure, and else a vertex. */
bool picking_snap(const inspector *self, float x, float y, bool skips_selection, octo_snap_point *found);
void picking_describe(const document *open, const octo_hit *hit, char *text, size_t size);

/* tools.c: hover, clicks, the marquee, the lasso and the measure. */
void tools_listen(inspector *self);
void tools_announce_selection(inspector *self);

/* moves.c: the gizmo on the selection. */
void moves_configure(inspector *self);
void moves_follow_selection(inspector *self);

/* playback.c: the model's animations. */
void playback_toggle(inspector *self);
void playback_next(inspector *self); /* After the last comes the rest pose. */
void playback_step(inspector *self, int steps);
void playback_advance(inspector *self);

/* section.c: the section plane and its arrow. */
void section_build(inspector *self);
void section_set_axis(inspector *self, int axis);
void section_slide(inspector *self, float fraction_of_model);

/* panels.c: the toolbar, the status line, the help and the progress bar. */
bool panels_handle(inspector *self, const SDL_Event *event);
void panels_draw(inspector *self);

/* marks.c: what is drawn on the model. */
void marks_add_boxes(const inspector *self);
void marks_draw(const inspector *self);

/* notices.c */

/* A length as text that lasts to the end of the block: five digits, or more to keep it out of exponents. */
#define LENGTH(value) inspector_write_length(value, (char[LENGTH_SIZE]){0})
const char *inspector_write_length(float value, char text[LENGTH_SIZE]);

/* Likewise, a coordinate of the scene as the file gives it. A far origin adds digits and takes none away. */
#define COORDINATE(open, point, axis) inspector_write_coordinate(open, point, axis, (char[LENGTH_SIZE]){0})
const char *inspector_write_coordinate(const document *open, const float point[3], int axis, char text[LENGTH_SIZE]);

/* Prints a line, and shows it in the status line. */
void inspector_say(inspector *self, const char *format, ...) PRINTF_LIKE(2);

/* Likewise, for a file's path and the cause of its failure. */
void inspector_report_error(inspector *self, const char *error);

#endif
