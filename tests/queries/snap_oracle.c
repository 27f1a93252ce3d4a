/* Snaps by kind, against a graph of each object's real edges that is built by brute force in the world. */
#include "screen.h"
#include "support/picks.h"
#include "support/random_skin.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TRIANGLES = 600, MAX_LINKS = 2500, MAX_POINTS = 8192 };

#define SAME_PLACE 2e-6

typedef struct graph_node {
    dvec at;
    size_t degree;
    size_t neighbours[2]; /* the first two */
} graph_node;

typedef struct graph {
    double crease_angle;
    bool is_ambiguous; /* an angle or a length is so near a threshold that rounding may decide */
    graph_node nodes[2 * MAX_LINKS];
    size_t links[MAX_LINKS][2];
    size_t node_count, link_count;
} graph;

static double angle_between(dvec a, dvec b)
{
    return atan2(dvec_length(dvec_cross(a, b)), dvec_dot(a, b));
}

static bool is_same_place(dvec a, dvec b)
{
    return fabs(a.x - b.x) < SAME_PLACE && fabs(a.y - b.y) < SAME_PLACE && fabs(a.z - b.z) < SAME_PLACE;
}

static bool is_sharp(graph *edges, double angle)
{
    edges->is_ambiguous |= fabs(angle - edges->crease_angle - 1e-3) < 3e-4;
    return angle > edges->crease_angle + 1e-3;
}

static size_t node_at(graph *edges, dvec at)
{
    for (size_t i = 0; i < edges->node_count; i++) {
        if (is_same_place(edges->nodes[i].at, at)) {
            return i;
        }
    }
    edges->nodes[edges->node_count] = (graph_node){.at = at};
    return edges->node_count++;
}

static void add_link(graph *edges, dvec from, dvec to)
{
    assert_true(edges->link_count < MAX_LINKS);
    edges->is_ambiguous |= dvec_distance(from, to) < 3e-4;
    size_t *link = edges->links[edges->link_count++];
    link[0] = node_at(edges, from);
    link[1] = node_at(edges, to);
    for (int i = 0; i < 2; i++) {
        graph_node *node = &edges->nodes[link[i]];
        node->neighbours[node->degree++ > 0] = link[!i];
    }
}

/* A side counts only for the first triangle that has it. */
static bool is_real_side(graph *edges, dvec (*triangles)[3], size_t count, size_t side)
{
    const dvec from = triangles[side / 3][side % 3];
    const dvec to = triangles[side / 3][(side + 1) % 3];
    dvec normals[2];
    size_t faces = 0;
    for (size_t other = 0; other < 3 * count; other++) {
        const dvec *corners = triangles[other / 3];
        const dvec a = corners[other % 3];
        const dvec b = corners[(other + 1) % 3];
        if ((is_same_place(a, from) && is_same_place(b, to)) || (is_same_place(a, to) && is_same_place(b, from))) {
            if (other < side) {
                return false;
            }
            normals[faces++ > 0] = dvec_cross(dvec_sub(to, from), dvec_sub(corners[(other + 2) % 3], from));
        }
    }
    if (faces != 2) {
        return true;
    }
    return is_sharp(edges, angle_between(normals[0], dvec_scale(normals[1], -1)));
}

static void add_kept_link(graph *edges, const oracle_object *object, const octo_pick_options *options, dvec from,
                          dvec to)
{
    polygon kept = {{from, to}, 2};
    polygon_section(&kept, object, options);
    for (size_t i = 1; i < kept.count; i++) {
        if (dvec_distance(kept.corners[0], kept.corners[i]) > 1e-9) {
            add_link(edges, kept.corners[0], kept.corners[i]);
            return;
        }
    }
}

static void add_cuts(graph *edges, const oracle_object *object, const octo_pick_options *options, const dvec corners[3])
{
    polygon kept = {{corners[0], corners[1], corners[2]}, 3};
    polygon_section(&kept, object, options);
    for (size_t i = 0; i < kept.count * options->section_plane_count; i++) {
        const octo_plane *plane = &options->section_planes[i / kept.count];
        const dvec from = kept.corners[i % kept.count];
        const dvec to = kept.corners[(i + 1) % kept.count];
        if (fabs(dvec_dot(dvec_of(plane->normal), dvec_sub(from, dvec_of(plane->point)))) < 1e-11 &&
            fabs(dvec_dot(dvec_of(plane->normal), dvec_sub(to, dvec_of(plane->point)))) < 1e-11) {
            add_link(edges, from, to);
        }
    }
}

static void build_graph(graph *edges, const oracle_object *object, const octo_pick_options *options)
{
    static dvec primitives[MAX_TRIANGLES][3];
    size_t count = 0;
    assert_true(object->mesh.primitive_count <= MAX_TRIANGLES);
    for (size_t i = 0; i < object->mesh.primitive_count; i++) {
        oracle_primitive(object, i, primitives[count]);
        count += !oracle_is_hidden(object, i);
    }
    edges->node_count = edges->link_count = 0;
    edges->is_ambiguous = false;
    const unsigned corners = object->mesh.corner_count;
    for (size_t side = 0; side < 3 * count; side++) {
        const dvec *at = primitives[side / 3];
        if (corners == 3 ? is_real_side(edges, primitives, count, side) : corners == 2 && side % 3 == 0) {
            add_kept_link(edges, object, options, at[side % 3], at[(side + 1) % 3]);
        }
        polygon point = {{at[0]}, 1};
        polygon_section(&point, object, options);
        if (corners == 1 && point.count > 0) {
            node_at(edges, at[0]);
        }
        if (corners == 3 && side % 3 == 0) {
            add_cuts(edges, object, options, at);
        }
    }
}

static dvec step_between(const graph *edges, size_t from, size_t to)
{
    return dvec_sub(edges->nodes[to].at, edges->nodes[from].at);
}

static double bend_at(const graph *edges, size_t node)
{
    const size_t *neighbours = edges->nodes[node].neighbours;
    return angle_between(step_between(edges, neighbours[0], node), step_between(edges, node, neighbours[1]));
}

static bool is_corner(graph *edges, size_t node)
{
    return edges->nodes[node].degree != 2 || is_sharp(edges, bend_at(edges, node));
}

/* `link` runs from its first node to its second, and becomes the next link. */
static void advance(const graph *edges, size_t link[2])
{
    const size_t *neighbours = edges->nodes[link[1]].neighbours;
    const size_t next = neighbours[neighbours[0] == link[0]];
    link[0] = link[1];
    link[1] = next;
}

static void run_straight(graph *edges, size_t link[2])
{
    while (!is_corner(edges, link[1])) {
        const double bend = bend_at(edges, link[1]);
        const double shorter = fmin(dvec_length(step_between(edges, link[1], edges->nodes[link[1]].neighbours[0])),
                                    dvec_length(step_between(edges, link[1], edges->nodes[link[1]].neighbours[1])));
        edges->is_ambiguous |= bend > 1e-4 && bend < 1e-3 + 2e-5 / shorter;
        if (bend > 1e-4) {
            return;
        }
        advance(edges, link);
    }
}

static bool leads_to_corner(graph *edges, size_t link[2], dvec edge)
{
    for (double left = dvec_length(edge) / 2; !is_corner(edges, link[1]);) {
        advance(edges, link);
        const dvec step = step_between(edges, link[0], link[1]);
        if (is_sharp(edges, angle_between(edge, step))) {
            return true;
        }
        left -= dvec_length(step);
        edges->is_ambiguous |= fabs(left) < 1e-5;
        if (left <= 0) {
            return false;
        }
    }
    return true;
}

typedef struct answer {
    const octo_snap_query *query;
    screen view;
    dvec points[MAX_POINTS];
    octo_snap_kind kinds[MAX_POINTS];
    size_t count;
} answer;

static approach approach_of(const answer *expected, dvec from, dvec to)
{
    const octo_snap_query *query = expected->query;
    approach nearest =
        screen_approach(&expected->view, &(oracle_object){0}, query->options, from, to, (dvec){query->x, query->y, 0});
    const float farthest = query->options->max_distance;
    if (nearest.pixels < INFINITY && farthest > 0 && screen_distance(&expected->view, nearest.point) > farthest) {
        nearest.pixels = INFINITY;
    }
    return nearest;
}

static void expect(answer *expected, octo_snap_kind kind, approach nearest)
{
    for (size_t i = 0; i < expected->count && kind == OCTO_SNAP_KIND_MIDPOINT; i++) {
        if (expected->kinds[i] == kind && is_same_place(expected->points[i], nearest.point)) {
            return;
        }
    }
    if (nearest.pixels < INFINITY) {
        expected->kinds[expected->count] = kind;
        expected->points[expected->count++] = nearest.point;
    }
}

static void expect_midpoint(answer *expected, graph *edges, const size_t link[2])
{
    size_t forwards[2] = {link[0], link[1]};
    size_t backwards[2] = {link[1], link[0]};
    run_straight(edges, forwards);
    run_straight(edges, backwards);
    const dvec edge = step_between(edges, backwards[1], forwards[1]);
    const dvec middle = dvec_step(edges->nodes[backwards[1]].at, edge, 0.5);
    if (leads_to_corner(edges, forwards, edge) && leads_to_corner(edges, backwards, dvec_scale(edge, -1))) {
        expect(expected, OCTO_SNAP_KIND_MIDPOINT, approach_of(expected, middle, middle));
    }
}

/* Where an edge runs on through a node, it counts only if both links come nearest there, and then once. */
static void expect_edge(answer *expected, graph *edges, const size_t link[2])
{
    const approach nearest = approach_of(expected, edges->nodes[link[0]].at, edges->nodes[link[1]].at);
    for (int end = 0; end < 2 && nearest.pixels < INFINITY; end++) {
        const dvec at = edges->nodes[link[end]].at;
        const double gap = dvec_distance(at, nearest.point);
        edges->is_ambiguous |= gap > 1e-9 && gap < 2e-5;
        if (gap <= 1e-9 && !is_corner(edges, link[end])) {
            size_t next[2] = {link[!end], link[end]};
            advance(edges, next);
            const approach other = approach_of(expected, at, edges->nodes[next[1]].at);
            if (other.pixels < INFINITY && (dvec_distance(other.point, at) > 1e-9 || next[1] < link[!end])) {
                return;
            }
        }
    }
    expect(expected, OCTO_SNAP_KIND_EDGE, nearest);
}

static void assert_finds(answer *expected, const octo_snap_point *points, size_t count)
{
    assert_int_equal(count, expected->count);
    for (const octo_snap_point *point = points; point < points + count; point++) {
        size_t i = 0;
        while (i < count && (expected->kinds[i] != point->kind ||
                             dvec_distance(expected->points[i], dvec_of(point->point)) > 1e-4)) {
            i++;
        }
        assert_true(i < count);
        expected->kinds[i] = OCTO_SNAP_KIND_NONE;
    }
}

/* False if the object's answer is a matter of rounding. */
static bool matches_graph(const oracle_object *object, const octo_snap_query *query, const octo_snap_point *points,
                          size_t count)
{
    static graph edges;
    static answer expected;
    edges.crease_angle = query->crease_angle;
    build_graph(&edges, object, query->options);
    expected.query = query;
    expected.view = screen_of(query->camera);
    expected.count = 0;
    for (size_t i = 0; i < edges.node_count; i++) {
        if (is_corner(&edges, i)) {
            expect(&expected, OCTO_SNAP_KIND_CORNER, approach_of(&expected, edges.nodes[i].at, edges.nodes[i].at));
        }
    }
    for (size_t i = 0; i < edges.link_count && !edges.is_ambiguous; i++) {
        expect_midpoint(&expected, &edges, edges.links[i]);
        expect_edge(&expected, &edges, edges.links[i]);
    }
    if (!edges.is_ambiguous) {
        assert_finds(&expected, points, count);
    }
    expected.query = NULL;
    return !edges.is_ambiguous;
}

/* Each kind of mesh is used. Some objects get parts and hide a few, and the last is posed. */
static void open_scene(uint64_t seed, size_t object_count, random_scene *world)
{
    const random_scene_desc desc = {seed, object_count, .has_lines_and_points = true,
                                    .storage = (octo_storage)(seed % 3)};
    assert_ok(random_scene_create(&desc, world));
    for (size_t i = 0; i < world->count; i++) {
        const octo_object object = world->objects[i];
        assert_ok(i < world->mesh_count ? octo_object_set_mesh(world->scene, object, world->meshes[i]) : OCTO_OK);
        const octo_mesh *whole = object_info(world->scene, object).mesh;
        octo_mesh *mesh = NULL;
        if (i + 1 == world->count) {
            assert_ok(new_skinned_torus(&world->source, NULL, &mesh));
            assert_ok(octo_object_set_mesh(world->scene, object, mesh));
            assert_ok(pose_at_random(&world->source, world->scene, object, 0.5f));
        } else if (i % 3 == 0 && whole && mesh_info(whole).shape == OCTO_SHAPE_TRIANGLES) {
            mesh = stage_split_mesh(whole, 3, seed % 2 ? OCTO_STORAGE_COMPACT : OCTO_STORAGE_FAST);
            assert_ok(octo_object_set_mesh(world->scene, object, mesh));
            for (uint32_t part = 0; part < mesh_info(mesh).part_count; part++) {
                assert_ok(
                    octo_object_set_part_visible(world->scene, object, part, random_chance(&world->source, 0.8f)));
            }
        }
        octo_mesh_release(mesh);
    }
}

static void index_creases(const random_scene *world)
{
    for (size_t i = 0; i < world->count; i++) {
        octo_mesh *mesh = object_info(world->scene, world->objects[i]).mesh;
        assert_ok(mesh && mesh_info(mesh).corner_count == 3 ? octo_mesh_index_creases(mesh) : OCTO_OK);
    }
}

static void cut_through(rng *source, const oracle_object *object, octo_plane planes[2], octo_pick_options *options)
{
    options->section_planes = planes;
    options->section_plane_count = random_below(source, 3);
    for (size_t i = 0; i < options->section_plane_count; i++) {
        random_direction(source, planes[i].normal);
        dvec_store(
            dvec_step(object->box[0], dvec_sub(object->box[7], object->box[0]), random_between(source, 0.3f, 0.7f)),
            planes[i].point);
    }
}

static void each_object_has_the_edges_of_its_graph(uint64_t seed)
{
    static octo_snap_point points[MAX_POINTS];
    random_scene world;
    open_scene(seed, 24, &world);
    if (seed % 2) {
        index_creases(&world);
    }
    size_t compared = 0;
    for (size_t i = 0; i < world.count; i++) {
        const octo_camera camera = random_scene_camera(&world);
        octo_pick_options options = {.root = world.objects[i], .root_only = true, .include_hidden = true};
        options.max_distance = random_chance(&world.source, 0.2f) ? 16 : 0;
        oracle_object object;
        if (!oracle_read(world.scene, world.objects[i], &options, &object) || object.rank < 3 ||
            dvec_length(object.box[0]) > 60) {
            continue;
        }
        object.precision = OCTO_PRECISION_TRIANGLES;
        octo_plane planes[2];
        cut_through(&world.source, &object, planes, &options);
        const octo_snap_query query = {&camera,
                                       .x = 300,
                                       .y = 250,
                                       .options = &options,
                                       .kinds = OCTO_SNAP_KIND_ALL,
                                       .crease_angle = random_between(&world.source, 0.3f, 1.4f)};
        size_t count = 0;
        assert_ok(octo_snap(world.scene, &query, points, MAX_POINTS, &count));
        compared += matches_graph(&object, &query, points, count);
    }
    assert_true(compared >= 10);
    random_scene_destroy(&world);
}

/* The whole list culls nothing by pixels or by an index of creases, and the other test has checked it. */
static void short_list_is_the_start_of_the_whole_one(uint64_t seed)
{
    static octo_snap_point all[MAX_POINTS];
    random_scene world;
    open_scene(seed, 12, &world);
    const octo_camera camera = random_scene_camera(&world);
    const octo_display display = {&(octo_distortion){camera, 900, 600, 0.6f, 1.7f}, {20, 10, 900, 600}};
    octo_pick_options options = random_scene_options(&world);
    options.section_caps = seed % 2;
    octo_snap_query query = {
        seed % 3 ? &camera : NULL,   seed % 3 ? NULL : &display, 350, 270, .unoccluded_only = seed % 4 == 0, &options,
        .kinds = OCTO_SNAP_KIND_ALL, .crease_angle = 0.9f};
    size_t total = 0;
    assert_ok(octo_snap(world.scene, &query, all, MAX_POINTS, &total));
    assert_true(total < MAX_POINTS);
    index_creases(&world);
    for (query.kinds = 1; query.kinds <= OCTO_SNAP_KIND_ALL; query.kinds++) {
        octo_snap_point points[6];
        const size_t capacity = 1 + random_below(&world.source, COUNT_OF(points));
        query.radius = random_between(&world.source, 10, 300);
        size_t count = 0;
        assert_ok(octo_snap(world.scene, &query, points, capacity, &count));
        size_t listed = 0;
        for (size_t i = 0; i < total && listed < capacity; i++) {
            if ((all[i].kind & query.kinds) && all[i].pixel_distance <= query.radius) {
                const octo_snap_point *point = &points[listed++];
                assert_true(listed <= count && point->object == all[i].object && point->kind == all[i].kind);
                assert_true(point->triangle == all[i].triangle && point->vertex == all[i].vertex);
                assert_vec3_near(point->point, all[i].point, 0);
            }
        }
        assert_int_equal(count, listed);
    }
    random_scene_destroy(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(each_object_has_the_edges_of_its_graph, 6),
        seeded_test(short_list_is_the_start_of_the_whole_one, 12),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
