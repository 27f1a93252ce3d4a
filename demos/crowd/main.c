/* Skinned meshes: the vertex shader and Octopick get the same joint matrices, so the limb under the pointer lights up.
 */
#include "common/scenery.h"
#include "common/widgets.h"
#include "crowd/crowd.h"

static const float spacing = 2.3f;

static float scatter(int number, float rate)
{
    return fmodf((float)number * rate, 1.0f);
}

static void add_creature(crowd *self, octo_mesh *mesh, int number)
{
    static const uint32_t skins[] = {0xf2728c, 0x8f7cf0, 0xf5a25d, 0x55c2b0, 0x5ba4f0, 0xd97bd6, 0x9bcf62};
    static const char *const starts[CROWD_ROW] = {"Ba", "Bo", "Ci", "Da", "Di", "Fe", "Gi", "Ha", "Jo", "Ki",
                                                  "La", "Lu", "Mi", "Na", "Po", "Ri", "Su", "Ta", "Vi", "Zo"};
    static const char *const ends[CROWD_SIZE / CROWD_ROW] = {"bi", "co", "da", "fi", "go", "ka", "li", "lo",
                                                             "mi", "na", "pi", "ra", "ti", "va", "zu"};
    const int row = number / CROWD_ROW;
    const int column = number % CROWD_ROW;
    creature *made = &self->creatures[number];
    made->look = (look){.color = rgb(skins[(size_t)(number * number / 3 + row) % COUNT_OF(skins)]),
                        .gloss = 0.5f,
                        .joints = made->joints,
                        .joint_count = OCTOPUS_JOINTS,
                        .id = (uint16_t)(number + 1)};
    made->phase = 2.0f * GLM_PIf * scatter(number, 0.618f);
    made->tempo = 1.5f + 1.5f * scatter(number, 0.414f);
    char name[8];
    (void)snprintf(name, sizeof name, "%s%s", starts[(column + 7 * row) % CROWD_ROW],
                   ends[(size_t)(number + row) % COUNT_OF(ends)]);
    const octo_object_desc desc = {
        .mesh = mesh,
        .position = {spacing * ((float)column + 0.5f * (float)(row % 2 - CROWD_ROW)), 0.0f,
                     spacing * ((float)(7 - row) + 0.3f * scatter(number, 0.237f))},
        .rotation = {0.0f, scatter(number, 0.732f) - 0.5f, 0.0f, 1.0f},
        .is_pickable = true,
        .user_data = made,
        .name = name,
        .layers = CREATURE_LAYER,
    };
    must(octo_object_create(self->scene, &desc, &made->body));
}

static void dance(crowd *self, float seconds)
{
    for (creature *each = self->creatures; each < self->creatures + CROWD_SIZE; each++) {
        each->phase = fmodf(each->phase + each->tempo * seconds, 2.0f * GLM_PIf);
        octopus_pose(each->phase, each->joints);
        const octo_pose pose = {.joint_matrices = each->joints[0].raw[0], .joint_count = OCTOPUS_JOINTS};
        must(octo_object_set_pose(self->scene, each->body, &pose));
    }
}

/* A limb lights up alone, and a label lights up its whole creature. */
static void on_hover(octo_event *event, void *user)
{
    (void)user;
    const bool is_limb = event->type == OCTO_EVENT_PART_ENTER || event->type == OCTO_EVENT_PART_LEAVE;
    const bool is_lit = event->type == OCTO_EVENT_PART_ENTER || event->type == OCTO_EVENT_ENTER;
    creature *owner =
        octo_object_user_data(event->scene, is_limb ? event->target : octo_object_parent(event->scene, event->target));
    memcpy(owner->look.glow, is_lit ? xyz(1.0f, 0.85f, 0.25f).raw : xyz(0.0f, 0.0f, 0.0f).raw, sizeof owner->look.glow);
    owner->look.glows_in_part = is_limb;
    owner->look.glowing_part = event->hit.part;
}

static bool on_event(demo *app, const SDL_Event *event, void *user)
{
    crowd *self = user;
    if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_SPACE) {
        self->is_paused = !self->is_paused;
        demo_say(app, self->is_paused ? "paused" : "dancing");
    }
    self->wants_check |= event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_c;
    return false;
}

static void on_frame(demo *app, void *user)
{
    crowd *self = user;
    if (!self->is_paused) {
        dance(self, app->seconds);
        must(octo_manager_update(self->manager, 0.0f)); /* So that this frame's light is on this frame's limb. */
        app->needs_frame = true;
    }
    if (self->wants_check) {
        self->wants_check = false;
        check_picks(self);
    }
}

static void decorate(demo *app, void *user)
{
    static const hint hints[] = {
        {"Point", "light up a limb"}, {"Drag", "orbit"}, {"Space", "pause"}, {"C", "check every pixel"}};
    const crowd *self = user;
    placed_label labels[CROWD_SIZE];
    const size_t count = labels_place(self, labels);
    for (size_t i = 0; i < count; i++) {
        const octo_rect box = labels[i].box;
        const bool is_lit = octo_manager_is_hovered(self->manager, labels[i].owner->body);
        overlay_box(app->overlay, box, 0.0f, is_lit ? rgb(0xffd940) : rgba(PANEL, 0.85f));
        (void)overlay_text(app->overlay, box.x + 0.5f * box.width, box.y + 0.5f * box.height,
                           (text_style){.size = 11.0f, .color = rgb(is_lit ? PANEL : INK), .anchor = 0.5f},
                           octo_object_name(self->scene, labels[i].owner->body));
    }
    widget_hints(app->overlay, 0.5f * app->width, app->height - 2 * MARGIN, hints, COUNT_OF(hints));
}

/* The pointer rests beside a creature while its arms sweep past. The dance stops with one of them lit. */
static void plan_tour(const crowd *self, tour *script)
{
    const creature *star = &self->creatures[CROWD_ROW + CROWD_ROW / 2 - 1];
    octo_transform place;
    must(octo_object_get_transform(self->scene, star->body, &place));
    const vec3s centre = vec3_from(place.position);
    tour_point_at(script, star->label);
    tour_point_to(script, glms_vec3_add(centre, xyz(0.0f, 0.8f, 0.0f)));
    tour_point_to(script, glms_vec3_add(centre, xyz(0.42f, 0.42f, 0.42f)));
    tour_key(script, SDLK_c, KMOD_NONE);
    for (int i = 0; i < 9; i++) {
        tour_wait(script);
    }
    tour_key(script, SDLK_SPACE, KMOD_NONE);
}

int main(int argc, char **argv)
{
    const command_line line = {.name = "crowd", .summary = "Hundreds of skinned creatures, picked limb by limb."};
    static crowd self;
    self.app = demo_open(settings_read(&line, argc, argv));
    self.app->environment = scenery_studio(&(octo_box){{-24.0f, 0.0f, -17.0f}, {23.0f, 1.5f, 17.0f}});
    self.app->environment.floor_height = 0.0f;
    self.app->environment.grid_step = 0.0f;
    self.app->orbit = (orbit){
        .target = xyz(-0.6f, 0.0f, 8.5f), .pitch = 0.4f, .distance = 14.0f, .world_radius = 40.0f, .stays_above = true};

    must(octo_scene_create(NULL, &self.scene));
    octo_mesh *mesh = octopus_create(self.app->renderer);
    for (int i = 0; i < CROWD_SIZE; i++) {
        add_creature(&self, mesh, i);
    }
    octo_mesh_release(mesh);
    labels_add(&self);
    dance(&self, 0.0f);

    must(octo_manager_create(self.scene, &(octo_manager_desc){.edition = 2}, &self.manager));
    must(octo_manager_on(self.manager, OCTO_NONE, OCTO_EVENT_PART_ENTER, on_hover, NULL));
    must(octo_manager_on(self.manager, OCTO_NONE, OCTO_EVENT_PART_LEAVE, on_hover, NULL));
    for (int i = 0; i < CROWD_SIZE; i++) {
        must(octo_manager_on(self.manager, self.creatures[i].label, OCTO_EVENT_ENTER, on_hover, NULL));
        must(octo_manager_on(self.manager, self.creatures[i].label, OCTO_EVENT_LEAVE, on_hover, NULL));
    }

    plan_tour(&self, &self.app->tour);
    demo_run(self.app, self.manager,
             &(demo_hooks){.on_event = on_event, .on_frame = on_frame, .decorate = decorate, .user = &self});

    octo_manager_destroy(self.manager);
    octo_scene_destroy(self.scene);
    demo_close(self.app);
    return 0;
}
