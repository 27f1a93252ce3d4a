#include "board/table.h"

static octo_object add(table *self, octo_object_desc desc, look *worn)
{
    desc.is_pickable = true;
    desc.user_data = worn;
    octo_object object = OCTO_NONE;
    must(octo_object_create(self->scene, &desc, &object));
    return object;
}

vec3s table_square_centre(int square)
{
    const int rank = square / BOARD_SIDE;
    return xyz((float)(square % BOARD_SIDE) - 3.5f, 0.0f, 3.5f - (float)rank);
}

static void add_square(table *self, octo_mesh *box, int square)
{
    const vec3s centre = table_square_centre(square);
    const char name[] = {(char)('a' + square % BOARD_SIDE), (char)('1' + square / BOARD_SIDE), '\0'};
    self->square_looks[square] =
        (look){.color = rgb(rules_is_dark_square(square) ? 0x4a6b7c : 0xeadfc6), .gloss = 0.2f};
    const octo_object_desc desc = {
        .mesh = box, .name = name, .position = {centre.x, -0.1f, centre.z}, .scale = {1, 0.2f, 1}, .is_static = true};
    self->squares[square] = add(self, desc, &self->square_looks[square]);
}

void table_build(table *self, renderer *painter)
{
    *self = (table){
        .frame_look = {.color = rgb(0x7a4b35), .gloss = 0.3f},
        .crown_look = {.color = rgb(0xffc233), .gloss = 0.9f},
        .piece_looks =
            {[LIGHT] = {.color = rgb(0xfff6e4), .gloss = 0.7f}, [DARK] = {.color = rgb(0xe04848), .gloss = 0.7f}},
    };
    must(octo_scene_create(NULL, &self->scene));
    must(octo_mesh_create_cylinder(&(octo_cylinder_desc){.radius = 0.32f, .height = 0.16f}, &self->disc));
    must(octo_mesh_create_torus(&(octo_torus_desc){.radius = 0.28f, .tube_radius = 0.11f, .segments = 40}, &self->rim));
    renderer_add_mesh(painter, self->rim, &(surface){.is_smooth = true, .is_closed = true});

    octo_mesh *box = NULL;
    must(octo_mesh_create_box(NULL, &box));
    const octo_object_desc frame = {.mesh = box, .name = "frame", .position = {0, -0.25f, 0}, .scale = {9, 0.4f, 9}};
    self->frame = add(self, frame, &self->frame_look);
    for (int square = 0; square < SQUARE_COUNT; square++) {
        add_square(self, box, square);
    }
    octo_mesh_release(box);
}

void table_free(table *self)
{
    octo_mesh_release(self->disc);
    octo_mesh_release(self->rim);
    octo_scene_destroy(self->scene);
}

int table_square_of(const table *self, octo_object object)
{
    for (int square = 0; square < SQUARE_COUNT; square++) {
        if (self->squares[square] == object) {
            return square;
        }
    }
    return NO_SQUARE;
}

octo_object table_add_piece(table *self, side owner, int square)
{
    const vec3s centre = table_square_centre(square);
    const char *name = owner == LIGHT ? "white" : "red";
    const octo_object piece = add(self, (octo_object_desc){.name = name, .position = {centre.x, 0, centre.z}}, NULL);
    octo_object_desc part = {.mesh = self->disc, .parent = piece, .name = "disc", .position = {0, 0.08f, 0}};
    (void)add(self, part, &self->piece_looks[owner]);
    part.mesh = self->rim;
    part.name = "rim";
    part.position[1] = 0.11f;
    (void)add(self, part, &self->piece_looks[owner]);
    return piece;
}

void table_crown(table *self, octo_object piece)
{
    const octo_object_desc crown = {
        .mesh = self->rim, .parent = piece, .name = "crown", .position = {0, 0.26f, 0}, .scale = {0.6f, 1.0f, 0.6f}};
    (void)add(self, crown, &self->crown_look);
}
