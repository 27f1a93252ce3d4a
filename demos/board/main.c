/* Drag and drop: pieces snap to the squares, the squares light up, and a piece that may not land springs back. */
#include "board/table.h"
#include "common/demo.h"
#include "common/scenery.h"
#include "common/widgets.h"

typedef struct board {
    demo *app;
    octo_manager *manager;
    table table;
    game game;
    octo_object pieces[SQUARE_COUNT];
    int from, over, dropped_on; /* The squares of the drag under way. */
} board;

static const float lift = 0.4f;

static int square_under(const board *self, octo_object piece)
{
    for (int square = 0; square < SQUARE_COUNT; square++) {
        if (self->pieces[square] == piece) {
            return square;
        }
    }
    return NO_SQUARE;
}

static const char *square_name(const board *self, int square)
{
    return octo_object_name(self->table.scene, self->table.squares[square]);
}

static void light_squares(board *self)
{
    for (int square = 0; square < SQUARE_COUNT; square++) {
        color light = {0};
        if (rules_allow(&self->game, self->from, square)) {
            light = rgba(0x46e68a, square == self->over ? 1.0f : 0.55f);
        } else if (square == self->over && square != self->from) {
            light = rgba(0xff4d4d, 0.8f);
        }
        look *worn = &self->table.square_looks[square];
        worn->tint = light;
        memcpy(worn->glow, glms_vec3_scale(xyz(light.r, light.g, light.b), light.a).raw, sizeof worn->glow);
    }
}

/* One pointer moves at a time, so a second finger's drag is sent back. */
static void on_drag_start(octo_event *event, void *user)
{
    board *self = user;
    if (self->from == NO_SQUARE) {
        self->from = square_under(self, event->target);
        light_squares(self);
    } else {
        (void)octo_manager_cancel_drag(event->manager, event->target);
    }
}

static void on_drag_over_target(octo_event *event, void *user)
{
    board *self = user;
    const int square = table_square_of(&self->table, event->target);
    self->over = event->type == OCTO_EVENT_DRAG_LEAVE ? NO_SQUARE : square;
    if (event->type == OCTO_EVENT_DROP) {
        self->dropped_on = square;
    }
    light_squares(self);
}

static void play(board *self, int from, int to)
{
    const bool was_king = self->game.is_king[from];
    const int taken = rules_play(&self->game, from, to);
    const octo_object piece = self->pieces[from];
    self->pieces[from] = OCTO_NONE;
    self->pieces[to] = piece;
    must(octo_object_set_position(self->table.scene, piece, table_square_centre(to).raw));
    demo_say(self->app, "played %s%c%s", square_name(self, from), taken == NO_SQUARE ? '-' : 'x',
             square_name(self, to));
    if (taken != NO_SQUARE) {
        must(octo_object_destroy(self->table.scene, self->pieces[taken]));
        self->pieces[taken] = OCTO_NONE;
    }
    if (self->game.is_king[to] && !was_king) {
        table_crown(&self->table, piece);
    }
}

static void on_drag_end(const octo_drag *drag, void *user)
{
    board *self = user;
    if (self->from == NO_SQUARE || drag->object != self->pieces[self->from]) {
        return;
    }
    if (rules_allow(&self->game, self->from, self->dropped_on)) {
        play(self, self->from, self->dropped_on);
    } else if (!drag->cancelled) {
        must(octo_draggable_spring_back(drag->manager, drag->object));
        demo_say(self->app, "refused: back to %s", square_name(self, self->from));
    }
    self->from = self->over = self->dropped_on = NO_SQUARE;
    light_squares(self);
}

/* Says where a piece really is whenever the pointer comes to it. */
static void on_enter_piece(octo_event *event, void *user)
{
    octo_transform place;
    must(octo_object_get_transform(event->scene, event->target, &place));
    demo_say(((board *)user)->app, "piece at %g %g %g", place.position[0], place.position[1], place.position[2]);
}

static octo_object add_piece(board *self, side owner, int square)
{
    const octo_object piece = table_add_piece(&self->table, owner, square);
    const octo_draggable_desc dragging = {
        .mode = OCTO_DRAG_SURFACE,
        .grid = {1.0f, 0.0f, 1.0f},
        .grid_origin = {0.5f, 0.0f, 0.5f},
        .limits = &(octo_box){{-3.5f, lift, -3.5f}, {3.5f, lift, 3.5f}},
        .on_end = on_drag_end,
        .user = self,
    };
    must(octo_draggable_attach(self->manager, piece, &dragging));
    must(octo_hover_attach(self->manager, piece, &(octo_hover_desc){.scale = 1.12f, .glow_intensity = 1.2f}));
    must(octo_manager_on(self->manager, piece, OCTO_EVENT_ENTER, on_enter_piece, self));
    return piece;
}

static void set_up(board *self)
{
    self->game = rules_start();
    self->from = self->over = self->dropped_on = NO_SQUARE;
    for (int square = 0; square < SQUARE_COUNT; square++) {
        const side owner = self->game.owner[square];
        (void)octo_object_destroy(self->table.scene, self->pieces[square]);
        self->pieces[square] = owner == NOBODY ? OCTO_NONE : add_piece(self, owner, square);
    }
    light_squares(self);
}

static bool on_event(demo *app, const SDL_Event *event, void *user)
{
    if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_r) {
        set_up(user);
        demo_say(app, "new game");
    }
    return false;
}

static void draw_label(demo *app, vec3s point, char letter)
{
    float place[2];
    if (demo_project(app, point.raw, place)) {
        const text_style style = {.size = app->height / 55.0f, .color = rgb(0xeadfc6), .anchor = 0.5f};
        (void)overlay_printf(app->overlay, place[0], place[1], style, "%c", letter);
    }
}

static void decorate(demo *app, void *user)
{
    static const hint hints[] = {{"Drag", "move a piece, or orbit"}, {"Esc", "put it back"}, {"R", "new game"}};
    const board *self = user;
    for (int i = 0; i < BOARD_SIDE; i++) {
        draw_label(app, xyz((float)i - 3.5f, -0.05f, 4.26f), (char)('a' + i));
        draw_label(app, xyz(-4.26f, -0.05f, 3.5f - (float)i), (char)('1' + i));
    }
    const side winner = rules_winner(&self->game);
    const side player = winner == NOBODY ? self->game.turn : winner;
    const char *state = self->game.jumper == NO_SQUARE ? "to move" : "jumps again";
    widget_panel(app->overlay, (octo_rect){MARGIN, MARGIN, 196, 40});
    overlay_disc(app->overlay, (const float[2]){MARGIN + 22, MARGIN + 20}, 9.0f, self->table.piece_looks[player].color);
    (void)overlay_printf(app->overlay, MARGIN + 42, MARGIN + 20, widget_style(15.0f, INK), "%s %s",
                         player == LIGHT ? "White" : "Red", winner == NOBODY ? state : "wins");
    widget_hints(app->overlay, 0.5f * app->width, app->height - 2 * MARGIN, hints, COUNT_OF(hints));
}

/* The second move is refused, the fourth is a jump, and the last is left in the air for the picture. */
static void plan_tour(const board *self, tour *script)
{
    static const char *const moves[] = {"c3 d4", "f6 f4", "f6 e5", "d4 f6", "g7 e5", "e3 d4"};
    tour_point_at(script, self->pieces[rules_square_called("a3")]);
    tour_click(script);
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        tour_point_to(script, table_square_centre(rules_square_called(moves[i])));
        tour_press(script);
        tour_point_to(script, table_square_centre(rules_square_called(moves[i] + 3)));
        if (i + 1 < COUNT_OF(moves)) {
            tour_release(script);
        }
    }
}

int main(int argc, char **argv)
{
    const command_line line = {.name = "board", .summary = "Draughts, played by drag and drop."};
    board self = {.app = demo_open(settings_read(&line, argc, argv))};
    self.app->environment = scenery_studio(&(octo_box){{-4.5f, -0.45f, -4.5f}, {4.5f, 0.5f, 4.5f}});
    self.app->environment.grid_step = 0.0f;
    self.app->orbit = (orbit){
        .target = xyz(0.0f, 0.0f, 1.0f), .pitch = 0.85f, .distance = 12.6f, .world_radius = 6.0f, .stays_above = true};

    table_build(&self.table, self.app->renderer);
    must(octo_manager_create(self.table.scene, &(octo_manager_desc){.edition = 2, .pinch_overrides_drags = true},
                             &self.manager));
    must(octo_manager_set_blocker(self.manager, self.table.frame, true));
    must(octo_manager_on(self.manager, OCTO_NONE, OCTO_EVENT_DRAG_START, on_drag_start, &self));
    must(octo_manager_on(self.manager, OCTO_NONE, OCTO_EVENT_DRAG_ENTER, on_drag_over_target, &self));
    must(octo_manager_on(self.manager, OCTO_NONE, OCTO_EVENT_DRAG_LEAVE, on_drag_over_target, &self));
    must(octo_manager_on(self.manager, OCTO_NONE, OCTO_EVENT_DROP, on_drag_over_target, &self));
    set_up(&self);

    plan_tour(&self, &self.app->tour);
    demo_run(self.app, self.manager, &(demo_hooks){.on_event = on_event, .decorate = decorate, .user = &self});

    octo_manager_destroy(self.manager);
    table_free(&self.table);
    demo_close(self.app);
    return 0;
}
