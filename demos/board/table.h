/* The board and the pieces as objects. Squares have side 1, and their tops are at y = 0. */
#ifndef DEMOS_BOARD_TABLE_H
#define DEMOS_BOARD_TABLE_H

#include "board/rules.h"
#include "common/renderer.h"

typedef struct table {
    octo_scene *scene;
    octo_object frame;
    octo_object squares[SQUARE_COUNT]; /* Named "a1" to "h8". */
    look square_looks[SQUARE_COUNT];
    look frame_look, crown_look, piece_looks[DARK + 1];
    octo_mesh *disc, *rim;
} table;

/* The objects point into the table, so it has to stay where it is. */
void table_build(table *self, renderer *painter);
void table_free(table *self);

vec3s table_square_centre(int square);

/* Returns NO_SQUARE for an object that is not a square. */
int table_square_of(const table *self, octo_object object);

/* Returns a group, whose origin is on the board. */
octo_object table_add_piece(table *self, side owner, int square);
void table_crown(table *self, octo_object piece);

#endif
