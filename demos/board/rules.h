/* Draughts, in which nobody is forced to jump. A square is `8 * rank + file`, and light moves up the ranks. */
#ifndef DEMOS_BOARD_RULES_H
#define DEMOS_BOARD_RULES_H

#include <stdbool.h>

enum { BOARD_SIDE = 8, SQUARE_COUNT = BOARD_SIDE * BOARD_SIDE, NO_SQUARE = -1 };

typedef enum side { NOBODY, LIGHT, DARK } side;

typedef struct game {
    side owner[SQUARE_COUNT];
    bool is_king[SQUARE_COUNT];
    side turn;
    int jumper; /* The piece that has jumped and has to jump again, or NO_SQUARE. */
} game;

game rules_start(void);

/* From "a1" to "h8". */
int rules_square_called(const char *name);
bool rules_is_dark_square(int square);

/* Either square may be NO_SQUARE. */
bool rules_allow(const game *state, int from, int to);

/* Plays a move that is allowed, and returns the square of the piece that it takes, or NO_SQUARE. */
int rules_play(game *state, int from, int to);

/* Whoever cannot move has lost. */
side rules_winner(const game *state);

#endif
