#include "board/rules.h"

#include <stdlib.h>

static side opponent(side player)
{
    return player == LIGHT ? DARK : LIGHT;
}

int rules_square_called(const char *name)
{
    return BOARD_SIDE * (name[1] - '1') + (name[0] - 'a');
}

bool rules_is_dark_square(int square)
{
    return (square / BOARD_SIDE + square % BOARD_SIDE) % 2 == 0;
}

game rules_start(void)
{
    game state = {.turn = LIGHT, .jumper = NO_SQUARE};
    for (int square = 0; square < 3 * BOARD_SIDE; square++) {
        if (rules_is_dark_square(square)) {
            state.owner[square] = LIGHT;
            state.owner[SQUARE_COUNT - 1 - square] = DARK;
        }
    }
    return state;
}

bool rules_allow(const game *state, int from, int to)
{
    if (from == NO_SQUARE || to == NO_SQUARE || state->owner[from] != state->turn || state->owner[to] != NOBODY) {
        return false;
    }
    const int ranks = to / BOARD_SIDE - from / BOARD_SIDE;
    const int files = to % BOARD_SIDE - from % BOARD_SIDE;
    const bool is_forward = (ranks > 0) == (state->turn == LIGHT);
    if (abs(ranks) != abs(files) || !(is_forward || state->is_king[from])) {
        return false;
    }
    const bool is_jump = abs(ranks) == 2 && state->owner[(from + to) / 2] == opponent(state->turn);
    return state->jumper == NO_SQUARE ? is_jump || abs(ranks) == 1 : is_jump && from == state->jumper;
}

static bool has_move(const game *state)
{
    for (int move = 0; move < SQUARE_COUNT * SQUARE_COUNT; move++) {
        if (rules_allow(state, move / SQUARE_COUNT, move % SQUARE_COUNT)) {
            return true;
        }
    }
    return false;
}

int rules_play(game *state, int from, int to)
{
    const int taken = abs(to / BOARD_SIDE - from / BOARD_SIDE) == 2 ? (from + to) / 2 : NO_SQUARE;
    const bool is_crowned = !state->is_king[from] && (to < BOARD_SIDE || to >= SQUARE_COUNT - BOARD_SIDE);
    state->owner[to] = state->turn;
    state->owner[from] = NOBODY;
    state->is_king[to] = state->is_king[from] || is_crowned;
    state->jumper = to;
    if (taken != NO_SQUARE) {
        state->owner[taken] = NOBODY;
    }
    if (taken == NO_SQUARE || is_crowned || !has_move(state)) {
        state->jumper = NO_SQUARE;
        state->turn = opponent(state->turn);
    }
    return taken;
}

side rules_winner(const game *state)
{
    return has_move(state) ? NOBODY : opponent(state->turn);
}
