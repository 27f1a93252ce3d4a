#include "support/picks.h"

#include <string.h>

static void new_object_has_the_defaults(void **state)
{
    const octo_object_info info = object_info(*state, new_object(*state, NULL));
    assert_true(!info.mesh && !info.alpha_mask && !info.user_data);
    assert_int_equal(info.parent | info.first_child | info.next_sibling | info.depth, 0);
    assert_false(info.is_pickable || info.is_static || info.is_hidden || info.is_deformed);
    assert_string_equal(info.name, "");
    assert_int_equal(info.instance, OCTO_NO_INDEX);
    assert_int_equal(info.layers, 1);
    assert_ok(octo_object_create(*state, NULL, NULL));
    assert_int_equal(scene_stats(*state).objects, 2);
}

static void desc_and_setters_give_the_same_properties(void **state)
{
    octo_scene *scene = *state;
    octo_mesh *mesh = new_cube_mesh();
    char name[] = "crate";
    const octo_object parent = new_object(scene, NULL);
    const octo_object objects[] = {
        new_object(scene, &(octo_object_desc){.mesh = mesh,
                                              .parent = parent,
                                              .is_pickable = true,
                                              .is_static = true,
                                              .user_data = name,
                                              .name = name,
                                              .is_hidden = true,
                                              .is_deformed = true,
                                              .layers = 6,
                                              .priority = -7,
                                              .precision = OCTO_PRECISION_WORLD_BOX,
                                              .faces = OCTO_FACES_BACK}),
        new_object(scene, NULL),
    };
    assert_ok(octo_object_set_mesh(scene, objects[1], mesh));
    assert_ok(octo_object_set_parent(scene, objects[1], parent));
    assert_ok(octo_object_set_pickable(scene, objects[1], true));
    assert_ok(octo_object_set_static(scene, objects[1], true));
    assert_ok(octo_object_set_user_data(scene, objects[1], name));
    assert_ok(octo_object_set_name(scene, objects[1], name));
    assert_ok(octo_object_set_visible(scene, objects[1], false));
    assert_ok(octo_object_set_deformed(scene, objects[1], true));
    assert_ok(octo_object_set_layers(scene, objects[1], 6));
    assert_ok(octo_object_set_priority(scene, objects[1], -7));
    assert_ok(octo_object_set_precision(scene, objects[1], OCTO_PRECISION_WORLD_BOX));
    assert_ok(octo_object_set_faces(scene, objects[1], OCTO_FACES_BACK));
    name[0] = 'g';
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        const octo_object_info info = object_info(scene, objects[i]);
        assert_true(info.mesh == mesh && info.user_data == name && info.parent == parent && info.depth == 1);
        assert_true(info.is_pickable && info.is_static && info.is_hidden && info.is_deformed);
        assert_true(info.layers == 6 && info.priority == -7);
        assert_true(info.precision == OCTO_PRECISION_WORLD_BOX && info.faces == OCTO_FACES_BACK);
        assert_string_equal(info.name, "crate");
        assert_ptr_equal(octo_object_user_data(scene, objects[i]), name);
    }
    octo_mesh_release(mesh);
}

static void name_can_be_set_from_itself_and_taken_away(void **state)
{
    const octo_object object = stage_cube(*state, "left wheel", 0, 0, 0);
    assert_ok(octo_object_set_name(*state, object, octo_object_name(*state, object) + 5));
    assert_string_equal(octo_object_name(*state, object), "wheel");
    assert_ok(octo_object_set_name(*state, object, NULL));
    assert_string_equal(octo_object_name(*state, object), "");
}

static void bad_desc_makes_no_object(void **state)
{
    static const float projective[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -1, 0, 0, 0, 1};
    const struct {
        octo_status status;
        octo_object_desc desc;
    } cases[] = {
        {OCTO_ERROR_NOT_FINITE, {.position = {0, NAN, 0}}},
        {OCTO_ERROR_NOT_FINITE, {.rotation = {0, 0, 0, INFINITY}}},
        {OCTO_ERROR_NOT_FINITE, {.scale = {1, 1, NAN}}},
        {OCTO_ERROR_NOT_FINITE, {.matrix = TRANSLATION(NAN, 0, 0)}},
        {OCTO_ERROR_NOT_AFFINE, {.matrix = projective}},
        {OCTO_ERROR_CONFLICTING_FIELDS, {.matrix = TRANSLATION(1, 0, 0), .position = {1, 0, 0}}},
        {OCTO_ERROR_DEAD_OBJECT, {.parent = 12345}},
        {OCTO_ERROR_UNKNOWN_ENUM, {.precision = (octo_precision)4}},
        {OCTO_ERROR_UNKNOWN_ENUM, {.faces = (octo_faces)-1}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_row_status(i, octo_object_create(*state, &cases[i].desc, NULL), cases[i].status);
    }
    assert_status(octo_object_create(NULL, NULL, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_int_equal(scene_stats(*state).objects, 0);

    const octo_object object = new_object(*state, NULL);
    assert_status(octo_object_set_precision(*state, object, (octo_precision)-1), OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(octo_object_set_faces(*state, object, (octo_faces)4), OCTO_ERROR_UNKNOWN_ENUM);
    assert_status(octo_object_get_info(*state, object, NULL), OCTO_ERROR_NULL_ARGUMENT);
}

static void assert_every_call_refuses(octo_scene *scene, octo_object object, octo_status expected)
{
    float floats[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    octo_transform transform = {.rotation = {0, 0, 0, 1}};
    const octo_status statuses[] = {
        octo_object_destroy(scene, object),
        octo_object_get_info(scene, object, &(octo_object_info){0}),
        octo_object_set_parent(scene, object, OCTO_NONE),
        octo_object_set_mesh(scene, object, NULL),
        octo_object_set_alpha_mask(scene, object, NULL),
        octo_object_set_name(scene, object, "ghost"),
        octo_object_set_user_data(scene, object, floats),
        octo_object_set_visible(scene, object, false),
        octo_object_set_pickable(scene, object, false),
        octo_object_set_hierarchy_pickable(scene, object, false),
        octo_object_hold_pickable(scene, object),
        octo_object_release_pickable(scene, object),
        octo_object_set_static(scene, object, true),
        octo_object_set_deformed(scene, object, true),
        octo_object_set_layers(scene, object, 0),
        octo_object_set_priority(scene, object, 1),
        octo_object_set_precision(scene, object, OCTO_PRECISION_BEST),
        octo_object_set_faces(scene, object, OCTO_FACES_BACK),
        octo_object_set_position(scene, object, floats),
        octo_object_set_rotation(scene, object, floats),
        octo_object_set_scale(scene, object, floats),
        octo_object_set_transform(scene, object, &transform),
        octo_object_set_matrix(scene, object, floats),
        octo_object_set_effect_scale(scene, object, floats),
        octo_object_get_transform(scene, object, &transform),
        octo_object_get_matrix(scene, object, floats),
        octo_object_get_effect_scale(scene, object, floats),
        octo_object_get_world_matrix(scene, object, floats),
        octo_object_world_to_local(scene, object, floats, floats),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        assert_row_status(i, statuses[i], expected);
    }
    assert_false(octo_object_exists(scene, object) || octo_object_is_within(scene, object, object));
    assert_false(octo_object_is_visible(scene, object) || octo_object_is_pickable(scene, object));
    assert_string_equal(octo_object_name(scene, object), "");
    assert_null(octo_object_user_data(scene, object));
    assert_int_equal(octo_object_parent(scene, object), OCTO_NONE);
}

static void dead_handle_is_refused_however_often_its_slot_is_reused(void **state)
{
    octo_scene *scene = *state;
    const octo_object first = stage_cube(scene, "first", 0, 0, 0);
    assert_ok(octo_object_destroy(scene, first));
    for (int i = 0; i < 70000; i++) {
        const octo_object object = new_object(scene, NULL);
        assert_false(octo_object_exists(scene, first));
        assert_ok(octo_object_destroy(scene, object));
    }
    const octo_object heir = stage_cube(scene, "heir", 0, 0, 0);
    assert_every_call_refuses(scene, first, OCTO_ERROR_DEAD_OBJECT);
    assert_hit(pick_at(scene, 0, 0, NULL), heir, 9.5);
}

static void handles_that_were_never_issued_are_refused(void **state)
{
    const octo_object freed = new_object(*state, NULL);
    const octo_object living = new_object(*state, NULL);
    assert_ok(octo_object_destroy(*state, freed));
    const octo_object handles[] = {OCTO_NONE, UINT64_MAX, living + 1000, freed + ((uint64_t)1 << 32), (uint32_t)freed};
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        assert_every_call_refuses(*state, handles[i], OCTO_ERROR_DEAD_OBJECT);
    }
    assert_every_call_refuses(NULL, living, OCTO_ERROR_NULL_ARGUMENT);
}

typedef struct obituary {
    octo_scene *scene;
    char letters[8];          /* the user data of each destroyed object, in order */
    octo_object also_destroy; /* from the hook */
    bool creates;
} obituary;

static void note_death(octo_object object, void *user_data, void *context)
{
    obituary *log = context;
    assert_false(octo_object_exists(log->scene, object));
    log->letters[strlen(log->letters)] = *(const char *)user_data;
    if (octo_object_exists(log->scene, log->also_destroy)) {
        assert_ok(octo_object_destroy(log->scene, log->also_destroy));
    }
    for (int i = 0; log->creates && i < 100; i++) {
        static char newborn = 'n';
        new_object(log->scene, &(octo_object_desc){.user_data = &newborn});
    }
}

/* a is the parent of b, and b of c; d stands alone. */
static void raise_family(obituary *log, octo_object family[4])
{
    static char letters[] = "abcd";
    log->scene = new_scene(&(octo_scene_desc){.on_object_destroyed = note_death, .context = log});
    for (size_t i = 0; i < 4; i++) {
        const octo_object parent = i % 3 ? family[i - 1] : OCTO_NONE;
        family[i] = new_object(log->scene, &(octo_object_desc){.parent = parent, .user_data = &letters[i]});
    }
}

static void hook_hears_of_each_object_once_children_first(void **state)
{
    (void)state;
    obituary log = {0};
    octo_object family[4];
    raise_family(&log, family);
    assert_ok(octo_object_destroy(log.scene, family[0]));
    assert_string_equal(log.letters, "cba");
    octo_scene_destroy(log.scene);
    assert_string_equal(log.letters, "cbad");
}

static void hook_may_destroy_other_objects(void **state)
{
    (void)state;
    obituary log = {0};
    octo_object family[4];
    raise_family(&log, family);
    log.also_destroy = family[0];
    assert_ok(octo_object_destroy(log.scene, family[1]));
    assert_int_equal(strlen(log.letters), 3);
    assert_true(strchr(log.letters, 'a') && strchr(log.letters, 'b') && strchr(log.letters, 'c'));
    assert_int_equal(scene_stats(log.scene).objects, 1);
    octo_scene_destroy(log.scene);
}

static void hook_may_create_objects(void **state)
{
    (void)state;
    obituary log = {.creates = true};
    octo_object family[4];
    raise_family(&log, family);
    assert_ok(octo_object_destroy(log.scene, family[0]));
    assert_string_equal(log.letters, "cba");
    assert_int_equal(scene_stats(log.scene).objects, 301);
    log.creates = false;
    for (octo_object next; (next = octo_object_next(log.scene, OCTO_NONE, OCTO_NONE)) != OCTO_NONE;) {
        memset(log.letters, 0, sizeof log.letters);
        assert_ok(octo_object_destroy(log.scene, next));
    }
    octo_scene_destroy(log.scene);
}

static void destroy_scene_on_death(octo_object object, void *user_data, void *context)
{
    (void)object;
    ++*(int *)context;
    octo_scene_destroy(user_data);
}

static void hook_may_destroy_the_scene(void **state)
{
    (void)state;
    int deaths = 0;
    octo_scene *scene =
        new_scene(&(octo_scene_desc){.on_object_destroyed = destroy_scene_on_death, .context = &deaths});
    const octo_object parent = new_object(scene, &(octo_object_desc){.user_data = scene});
    new_object(scene, &(octo_object_desc){.parent = parent, .user_data = scene});
    new_object(scene, &(octo_object_desc){.user_data = scene});
    assert_ok(octo_object_destroy(scene, parent));
    assert_int_equal(deaths, 3);
}

static void scene_refuses_the_handles_of_a_living_or_destroyed_other(void **state)
{
    (void)state;
    octo_object earlier = OCTO_NONE;
    for (int i = 0; i < 100; i++) {
        octo_scene *scenes[] = {new_scene(NULL), new_scene(NULL)};
        const octo_object objects[] = {new_object(scenes[0], NULL), new_object(scenes[1], NULL)};
        assert_status(octo_object_destroy(scenes[1], objects[0]), OCTO_ERROR_DEAD_OBJECT);
        assert_status(octo_object_set_parent(scenes[0], objects[0], objects[1]), OCTO_ERROR_DEAD_OBJECT);
        assert_true(octo_object_exists(scenes[1], objects[1]));
        assert_false(octo_object_exists(scenes[0], earlier) || octo_object_exists(scenes[1], earlier));
        earlier = objects[0];
        octo_scene_destroy(scenes[1]);
        octo_scene_destroy(scenes[0]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scene_refuses_the_handles_of_a_living_or_destroyed_other),
        stage_test(new_object_has_the_defaults),
        stage_test(desc_and_setters_give_the_same_properties),
        stage_test(name_can_be_set_from_itself_and_taken_away),
        stage_test(bad_desc_makes_no_object),
        stage_test(dead_handle_is_refused_however_often_its_slot_is_reused),
        stage_test(handles_that_were_never_issued_are_refused),
        cmocka_unit_test(hook_hears_of_each_object_once_children_first),
        cmocka_unit_test(hook_may_destroy_other_objects),
        cmocka_unit_test(hook_may_create_objects),
        cmocka_unit_test(hook_may_destroy_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
