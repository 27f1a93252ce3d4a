/* The closest point and the sphere, against brute force. */
#include "support/oracle_distance.h"
#include "support/oracle_solid.h"
#include "support/picks.h"
#include "support/random_scene.h"
#include "support/random_skin.h"
#include "support/test_shapes.h"

#include <string.h>

enum { MOST_ELEMENTS = 16384 };

/* What rounding a result to floats may cost, and the facets of a collider that is cut. */
static double slack_of(const oracle_object *object, const octo_pick_options *options, dvec point)
{
    const double size = dvec_distance(object->box[0], object->box[7]) + dvec_distance(object->box[1], object->box[6]);
    const bool has_facets = oracle_is_solid(object) && options->section_plane_count > 0;
    return 1e-6 * (dvec_length(point) + dvec_length(object->box[0]) + size) + (has_facets ? 1e-4 * size : 0);
}

/* Whether the library may regard it as too thin to find. */
static bool is_collapsed(const oracle_object *object)
{
    return object->rank < 2;
}

static bool is_beyond(const oracle_object *object, dvec point, double distance)
{
    const dvec middle = dvec_scale(dvec_step(object->box[0], object->box[7], 1), 0.5);
    double reach = 0;
    for (int i = 0; i < 4; i++) {
        reach = fmax(reach, dvec_distance(object->box[i], middle));
    }
    return dvec_distance(middle, point) > (reach + distance) * 1.001;
}

static void assert_hit_is_real(octo_scene *scene, const octo_hit *hit, const octo_pick_options *options, dvec point)
{
    oracle_object object;
    assert_true(oracle_read_nearby(scene, hit->object, options, &object));
    const double slack = slack_of(&object, options, point);
    assert_int_equal(hit->outcome, object.outcome);
    assert_int_equal(hit->precision, object.precision);
    assert_near(dvec_distance(dvec_of(hit->point), point), hit->distance, slack);
    assert_near(dvec_length(dvec_of(hit->normal)), 1, 1e-5);
    for (size_t i = 0; object.is_sectioned && i < options->section_plane_count; i++) {
        const octo_plane *plane = &options->section_planes[i];
        assert_true(dvec_dot(dvec_unit(dvec_of(plane->normal)), dvec_sub(dvec_of(hit->point), dvec_of(plane->point))) <
                    slack);
    }
    if (object.precision != OCTO_PRECISION_TRIANGLES) {
        assert_near(oracle_object_distance(&object, options, point), hit->distance, slack);
        return;
    }
    assert_near(dvec_distance(dvec_transform(object.matrix, dvec_of(hit->local_point)), dvec_of(hit->point)), 0, slack);
    const double side = dvec_dot(dvec_of(hit->normal), dvec_sub(point, dvec_of(hit->point)));
    assert_true(hit->is_back_face ? side < slack : side > -slack);
    if (oracle_is_solid(&object)) {
        assert_near(solid_distance(&object.mesh, dvec_of(hit->local_point)), 0,
                    options->section_plane_count ? 4e-5 : 1e-6);
        return;
    }
    dvec corners[3];
    (void)oracle_primitive(&object, hit->triangle, corners);
    assert_near(dvec_distance(dvec_blend(corners, dvec_of(hit->barycentric)), dvec_of(hit->point)), 0, slack);
    assert_near(oracle_primitive_distance(&object, hit->triangle, options, point), hit->distance, slack);
    assert_int_equal(hit->part, oracle_part(&object, hit->triangle));
    if (object.mesh.shape == OCTO_SHAPE_TILE_MAP) {
        octo_tile_hit tile;
        assert_ok(octo_mesh_get_tile(object.info.mesh, (uint32_t)hit->grid[0], (uint32_t)hit->grid[1], &tile));
        assert_true(tile.is_hit);
    }
}

static octo_hit verified_closest(const random_scene *world, const float point[3], const octo_pick_options *options)
{
    octo_hit hit;
    assert_ok(octo_closest_point(world->scene, point, options, &hit));
    const double limit = options->max_distance > 0 ? options->max_distance : INFINITY;
    if (hit.outcome != OCTO_MISS) {
        assert_true(hit.distance <= limit);
        assert_hit_is_real(world->scene, &hit, options, dvec_of(point));
    }
    const double found = fmin(hit.distance, limit);
    for (size_t i = 0; i < world->count; i++) {
        oracle_object object;
        if (oracle_read_nearby(world->scene, world->objects[i], options, &object) && !is_collapsed(&object) &&
            !is_beyond(&object, dvec_of(point), found)) {
            assert_true(oracle_object_distance(&object, options, dvec_of(point)) >=
                        found - slack_of(&object, options, dvec_of(point)));
        }
    }
    return hit;
}

/* One object's elements: the distance that the oracle gives each, and how often it was listed. */
typedef struct tally {
    double distances[SKIN_VERTICES];
    unsigned listed[SKIN_VERTICES];
    size_t count;
} tally;

static void note_distance(tally *all, size_t number, double distance)
{
    assert_in_range(number, 0, SKIN_VERTICES - 1);
    for (; all->count <= number; all->count++) {
        all->distances[all->count] = INFINITY;
        all->listed[all->count] = 0;
    }
    all->distances[number] = fmin(all->distances[number], distance);
}

static bool is_cut_away(const oracle_object *object, const octo_pick_options *options, dvec point)
{
    bool is_cut = false;
    for (size_t i = 0; object->is_sectioned && i < options->section_plane_count; i++) {
        const octo_plane *plane = &options->section_planes[i];
        is_cut |= dvec_dot(dvec_of(plane->normal), dvec_sub(point, dvec_of(plane->point))) > 0;
    }
    return is_cut;
}

static void measure_elements(const oracle_object *object, const octo_sphere_query *query, tally *all)
{
    const dvec centre = dvec_of(query->centre);
    for (size_t i = 0; i < object->mesh.primitive_count; i++) {
        const double distance = oracle_primitive_distance(object, i, query->options, centre);
        dvec corners[3];
        const octo_primitive primitive = oracle_primitive(object, i, corners);
        for (int corner = 0; corner < 3 && query->kind == OCTO_ELEMENT_VERTEX; corner++) {
            const bool is_there = !is_cut_away(object, query->options, corners[corner]);
            note_distance(all, primitive.vertices[corner],
                          is_there ? fmax(dvec_distance(corners[corner], centre), distance) : INFINITY);
        }
        if (query->kind != OCTO_ELEMENT_VERTEX) {
            note_distance(all, query->kind == OCTO_ELEMENT_PART ? oracle_part(object, i) : i, distance);
        }
    }
}

/* The oracle's samples may overstate a collider's distance, so the closest point has to show that it is less. */
static double whole_distance(octo_scene *scene, const oracle_object *object, const octo_sphere_query *query)
{
    octo_hit hit = octo_miss();
    if (oracle_is_solid(object)) {
        octo_pick_options alone = *query->options;
        alone.root = object->handle;
        alone.root_only = true;
        assert_ok(octo_closest_point(scene, query->centre, &alone, &hit));
    }
    if (hit.outcome != OCTO_MISS) {
        assert_hit_is_real(scene, &hit, query->options, dvec_of(query->centre));
    }
    return fmin(oracle_object_distance(object, query->options, dvec_of(query->centre)), hit.distance);
}

/* Returns how many of the elements are the object's. */
static size_t verify_elements(octo_scene *scene, const oracle_object *object, const octo_sphere_query *query,
                              const octo_element_id *elements, size_t count)
{
    const bool is_whole = query->kind == OCTO_ELEMENT_OBJECT || object->precision != OCTO_PRECISION_TRIANGLES ||
                          oracle_is_solid(object) || (query->kind == OCTO_ELEMENT_PART && object->mesh.part_count == 0);
    static tally all;
    all.count = 0;
    if (is_whole) {
        note_distance(&all, 0, whole_distance(scene, object, query));
    } else {
        measure_elements(object, query, &all);
    }
    size_t own = 0;
    for (const octo_element_id *element = elements; element < elements + count; element++) {
        const uint32_t numbers[] = {OCTO_NO_INDEX, element->part, element->primitive, element->vertex};
        if (element->object == object->handle) {
            assert_int_equal(numbers[query->kind] == OCTO_NO_INDEX, is_whole);
            assert_in_range(is_whole ? 0 : numbers[query->kind], 0, all.count - 1);
            all.listed[is_whole ? 0 : numbers[query->kind]]++;
            own++;
        }
    }
    const double slack = slack_of(object, query->options, dvec_of(query->centre));
    for (size_t i = 0; i < all.count; i++) {
        assert_in_range(all.listed[i], all.distances[i] < query->radius - slack && !is_collapsed(object),
                        all.distances[i] <= query->radius + slack);
    }
    return own;
}

static size_t verified_sphere(const random_scene *world, const octo_sphere_query *query)
{
    static octo_element_id elements[MOST_ELEMENTS];
    size_t count = 0;
    assert_ok(octo_select_in_sphere(world->scene, query, elements, MOST_ELEMENTS, &count));
    assert_in_range(count, 0, MOST_ELEMENTS);
    size_t explained = 0;
    for (size_t i = 0; i < world->count; i++) {
        oracle_object object;
        if (oracle_read_nearby(world->scene, world->objects[i], query->options, &object) &&
            !is_beyond(&object, dvec_of(query->centre), query->radius)) {
            explained += verify_elements(world->scene, &object, query, elements, count);
        }
    }
    assert_int_equal(explained, count);
    return count;
}

/* Most are in or beside an object. */
static void any_point(random_scene *world, float point[3])
{
    float matrix[16] = {0};
    if (random_chance(&world->source, 0.8f)) {
        assert_ok(octo_object_get_world_matrix(world->scene, random_scene_object(world), matrix));
    }
    static const float spreads[] = {0, 0.3f, 1, 2, RANDOM_SCENE_EXTENT, 100};
    const float spread = spreads[random_below(&world->source, COUNT_OF(spreads))];
    random_vector(&world->source, -spread, spread, point);
    dvec_store(dvec_step(dvec_of(point), dvec_of(matrix + 12), 1), point);
}

static void verify_queries(random_scene *world, int rounds)
{
    size_t found = 0;
    for (int round = 0; round < rounds; round++) {
        octo_pick_options options = random_scene_options(world);
        options.faces = OCTO_FACES_DEFAULT;
        options.one_hit_per_object = false;
        octo_sphere_query query = {.radius = random_between(&world->source, 0, 2),
                                   .kind = (octo_element_kind)(round % 4),
                                   .options = &options};
        any_point(world, query.centre);
        (void)verified_closest(world, query.centre, &options);
        found += verified_sphere(world, &query);
    }
    assert_true(found > 0);
}

static void add_to_world(random_scene *world, octo_object object)
{
    assert_true(world->count < RANDOM_SCENE_MAX_OBJECTS);
    world->objects[world->count++] = object;
}

/* Gives some objects a posed mesh, and some a mesh whose parts are partly hidden. */
static void add_poses_and_parts(random_scene *world, octo_storage storage)
{
    octo_mesh *skinned = NULL;
    assert_ok(new_skinned_torus(&world->source, NULL, &skinned));
    octo_mesh *split = stage_split_mesh(world->meshes[4], 7, storage);
    for (int i = 0; i < 8; i++) {
        const octo_object object = random_scene_object(world);
        assert_ok(octo_object_set_mesh(world->scene, object, i % 2 ? skinned : split));
        assert_ok(i % 2 ? pose_at_random(&world->source, world->scene, object, 0.3f * (float)i) : OCTO_OK);
        for (uint32_t part = 0; i % 2 == 0 && part < mesh_info(split).part_count; part++) {
            assert_ok(octo_object_set_part_visible(world->scene, object, part,
                                                   !random_chance(&world->source, 0.15f * (float)i)));
        }
    }
    octo_mesh_release(skinned);
    octo_mesh_release(split);
}

static void make_world(uint64_t seed, octo_instruction_set set, random_scene *world)
{
    const random_scene_desc desc = {seed, 50, set, .has_lines_and_points = true, .storage = (octo_storage)(seed % 3)};
    assert_ok(random_scene_create(&desc, world));
    add_poses_and_parts(world, desc.storage);
}

static void every_shape_and_storage_equals_brute_force(uint64_t seed)
{
    static random_scene world;
    make_world(seed, OCTO_INSTRUCTIONS_BEST, &world);
    verify_queries(&world, 40);
    for (int i = 0; i < 20; i++) {
        assert_ok(random_scene_edit(&world));
    }
    verify_queries(&world, 40);
    random_scene_destroy(&world);
}

static void members_of_a_moving_group_equal_brute_force(uint64_t seed)
{
    static random_scene world;
    assert_ok(random_scene_create(&(random_scene_desc){seed, 300, .has_lines_and_points = true}, &world));
    const octo_object group = new_object(world.scene, &(octo_object_desc){0});
    for (size_t i = 0; i < world.count; i++) {
        if (octo_object_parent(world.scene, world.objects[i]) == OCTO_NONE) {
            assert_ok(octo_object_set_parent(world.scene, world.objects[i], group));
        }
    }
    for (int move = 0; move < 3; move++) {
        assert_ok(octo_scene_refresh(world.scene));
        octo_transform transform;
        random_vector(&world.source, -3, 3, transform.position);
        random_rotation(&world.source, transform.rotation);
        random_vector(&world.source, 0.8f, 1.3f, transform.scale);
        assert_ok(octo_object_set_transform(world.scene, group, &transform));
        verify_queries(&world, 12);
    }
    random_scene_destroy(&world);
}

/* A strong shear can put the closest point on a second local minimum of an end or of the tube. */
static void stretched_colliders_are_exact_inside_and_out(uint64_t seed)
{
    static random_scene world;
    world = (random_scene){.scene = new_scene(NULL), .source = {seed}};
    octo_mesh *mesh = NULL;
    assert_ok(create_solid(seed % 3, 1, NULL, &mesh));
    add_to_world(&world, stage_object(world.scene, "collider", mesh, VEC3(0, 0, 0)));
    for (int round = 0; round < 300; round++) {
        float matrix[16] = {[15] = 1};
        for (size_t axis = 0; axis < 3; axis++) {
            const float length = round % 30 == (int)axis ? 0 : expf(random_between(&world.source, -2, 2));
            random_vector(&world.source, round % 4 ? -length : 0, round % 4 ? length : 0, matrix + 4 * axis);
            matrix[5 * axis] += round % 4 ? 0 : length;
        }
        assert_ok(octo_object_set_matrix(world.scene, world.objects[0], matrix));
        float local[3];
        random_vector(&world.source, round % 3 ? -0.7f : -2, round % 3 ? 0.7f : 2, local);
        local[round % 3] *= round % 8 == 0 ? 0 : 1;
        float point[3];
        dvec_store(dvec_transform(matrix, dvec_of(local)), point);
        const octo_hit hit = verified_closest(&world, point, OPTIONS(0));
        const octo_mesh_info info = mesh_info(mesh);
        if (hit.distance > 1e-4 && hit.outcome == OCTO_HIT) {
            assert_int_equal(hit.is_back_face, round % 30 > 2 && solid_distance(&info, dvec_of(local)) < 0);
        }
    }
    octo_scene_destroy(world.scene);
}

/* The oracle knows a cut box, which is what a cube with caps is from outside. */
static void caps_close_a_cube_as_its_box_is_closed(uint64_t seed)
{
    static random_scene world;
    world = (random_scene){.scene = new_scene(NULL), .source = {seed}};
    add_to_world(&world, stage_cube(world.scene, "cube", 0, 0, 0));
    assert_ok(octo_object_set_scale(world.scene, world.objects[0], VEC3(3, -2, 4)));
    size_t caps = 0;
    for (int round = 0; round < 200; round++) {
        octo_pick_options options = {.section_planes = world.planes, .section_caps = true};
        options.section_plane_count = 1 + (size_t)round % RANDOM_SCENE_PLANES;
        for (size_t i = 0; i < RANDOM_SCENE_PLANES; i++) {
            random_direction(&world.source, world.planes[i].normal);
            random_vector(&world.source, -0.5f, 0.5f, world.planes[i].point);
        }
        world.planes[1] = round % 10 == 1 ? world.planes[0] : world.planes[1];
        float point[3];
        random_vector(&world.source, -2, 2, point);
        octo_hit hit;
        assert_ok(octo_closest_point(world.scene, point, &options, &hit));
        options.precision = OCTO_PRECISION_ORIENTED_BOX;
        const octo_hit on_box = verified_closest(&world, point, &options);
        assert_int_equal(hit.outcome, on_box.outcome);
        if (on_box.outcome == OCTO_HIT && on_box.distance > 0) {
            assert_vec3_near(hit.point, on_box.point, 1e-5);
            assert_int_equal(hit.is_cap, on_box.is_cap);
            caps += hit.is_cap;
        }
    }
    assert_true(caps > 20);
    octo_scene_destroy(world.scene);
}

static void every_instruction_set_gives_the_same_bits(uint64_t seed)
{
    enum { POINTS = 200 };
    static random_scene world;
    static octo_hit first[POINTS];
    octo_instruction_set sets[MAX_INSTRUCTION_SETS];
    const size_t set_count = supported_instruction_sets(sets);
    for (size_t set = 0; set < set_count; set++) {
        make_world(seed, sets[set], &world);
        for (size_t i = 0; i < POINTS; i++) {
            float point[3];
            any_point(&world, point);
            octo_hit hit;
            assert_ok(octo_closest_point(world.scene, point, NULL, &hit));
            first[i] = set == 0 ? hit : first[i];
            assert_memory_equal(&hit, &first[i], sizeof hit);
        }
        random_scene_destroy(&world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(every_shape_and_storage_equals_brute_force, 12),
        seeded_test(members_of_a_moving_group_equal_brute_force, 2),
        seeded_test(stretched_colliders_are_exact_inside_and_out, 6),
        seeded_test(caps_close_a_cube_as_its_box_is_closed, 2),
        seeded_test(every_instruction_set_gives_the_same_bits, 3),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
