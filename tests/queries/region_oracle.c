#include "region_oracle.h"

#include "support/picks.h"
#include "support/random_skin.h"
#include "support/test_shapes.h"

#include <stdlib.h>
#include <string.h>

bool polygon_contains(const polygon *outline, dvec point)
{
    bool is_inside = false;
    for (size_t i = 0; i < outline->count; i++) {
        const dvec a = outline->corners[i];
        const dvec b = outline->corners[(i + 1) % outline->count];
        is_inside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return is_inside;
}

static bool separates(dvec a, dvec b, dvec p, dvec q)
{
    const dvec side = dvec_sub(b, a);
    return dvec_cross(side, dvec_sub(p, a)).z * dvec_cross(side, dvec_sub(q, a)).z < 0;
}

static bool outline_enters(const polygon *outline, const polygon *shape)
{
    for (size_t i = 0; i < outline->count * shape->count; i++) {
        const dvec a = outline->corners[i / shape->count];
        const dvec b = outline->corners[(i / shape->count + 1) % outline->count];
        const dvec p = shape->corners[i % shape->count];
        const dvec q = shape->corners[(i + 1) % shape->count];
        if (separates(a, b, p, q) && separates(p, q, a, b)) {
            return true;
        }
    }
    return polygon_contains(shape, outline->corners[0]);
}

polygon outline_of(const octo_region *region)
{
    const float *from = region->kind == OCTO_REGION_RECTANGLE ? region->from : (const float[]){-1e4f, -1e4f};
    const float *to = region->kind == OCTO_REGION_RECTANGLE ? region->to : (const float[]){1e4f, 1e4f};
    polygon outline = {{{from[0], from[1], 0}, {to[0], from[1], 0}, {to[0], to[1], 0}, {from[0], to[1], 0}}, 4};
    if (region->kind == OCTO_REGION_LASSO) {
        for (outline.count = 0; outline.count < region->lasso_count; outline.count++) {
            const float *point = region->lasso + 2 * outline.count;
            outline.corners[outline.count] = (dvec){point[0], point[1], 0};
        }
    }
    return outline;
}

typedef struct sides {
    bool has_inside, has_outside;
} sides;

/* An object, as a region sees it. */
typedef struct subject {
    octo_scene *scene;
    const octo_region *region;
    screen view;
    polygon outline;
    oracle_object object;
} subject;

static void add_sides(const subject *of, polygon shape, sides *found)
{
    polygon_section(&shape, &of->object, of->region->options);
    found->has_outside |= polygon_clip(&shape, of->view.depth, 2);
    found->has_outside |= polygon_clip(&shape, of->view.sides, 4);
    for (size_t corner = 0; corner < shape.count; corner++) {
        shape.corners[corner] = screen_pixel(&of->view, shape.corners[corner]);
    }
    if (shape.count > 0) {
        const bool is_crossed = outline_enters(&of->outline, &shape);
        const bool starts_inside = polygon_contains(&of->outline, shape.corners[0]);
        found->has_inside |= is_crossed || starts_inside;
        found->has_outside |= is_crossed || !starts_inside;
    }
}

static bool selects(const subject *of, sides found)
{
    return found.has_inside && (of->region->mode == OCTO_REGION_TOUCHING || !found.has_outside);
}

static bool selects_primitives(const subject *of, size_t first, size_t count)
{
    sides found = {0};
    for (size_t i = first; i < first + count; i++) {
        polygon shape = {.count = 3};
        oracle_primitive(&of->object, i, shape.corners);
        if (of->object.precision != OCTO_PRECISION_TRIANGLES || !oracle_is_hidden(&of->object, i)) {
            add_sides(of, shape, &found);
        }
    }
    return selects(of, found);
}

static void select_vertices(const subject *of, uint32_t number, element_set *set)
{
    dvec corners[3];
    const octo_primitive primitive = oracle_primitive(&of->object, number, corners);
    for (int corner = 0; corner < 3 && !oracle_is_hidden(&of->object, number); corner++) {
        sides found = {0};
        add_sides(of, (polygon){{corners[corner]}, 1}, &found);
        if (selects(of, found)) {
            add_element(set, of->object.handle, of->object.info.instance, OCTO_NO_INDEX, OCTO_NO_INDEX,
                        primitive.vertices[corner]);
        }
    }
}

enum { LATHE_SIDES = 16, LATHE_RINGS = 10 };

/* A point of a collider's surface, moved from its centre by a factor. Each half has a pole, and ends at its rim. */
static dvec lathe_point(const oracle_object *object, int ring, int side, double factor)
{
    const double turn = 6.283185307179586 / LATHE_SIDES;
    const double radius = object->mesh.bounds.max[0];
    const double angle = turn * (ring < LATHE_RINGS / 2 ? ring : LATHE_RINGS - 1 - ring);
    const double sunk = object->mesh.shape == OCTO_SHAPE_CYLINDER ? 0 : radius * (1 - cos(angle));
    const dvec point = {radius * sin(angle) * cos(turn * side),
                        (ring < LATHE_RINGS / 2 ? 1 : -1) * (object->mesh.bounds.max[1] - sunk),
                        radius * sin(angle) * sin(turn * side)};
    return dvec_transform(object->matrix, dvec_scale(point, factor));
}

static bool selects_lathe(const subject *of, double factor)
{
    sides found = {0};
    for (int i = 0; i < (LATHE_RINGS - 1) * LATHE_SIDES; i++) {
        polygon quad = {.count = 4};
        for (int corner = 0; corner < 4; corner++) {
            quad.corners[corner] =
                lathe_point(&of->object, i / LATHE_SIDES + corner / 2, i + (corner + 1) / 2 % 2, factor);
        }
        add_sides(of, quad, &found);
    }
    return selects(of, found);
}

/*
 * A collider lies between two polyhedra. Where they disagree, it stands for what it gives when it is asked about alone,
 * which colliders.c checks to a tenth of a pixel.
 */
static bool selects_collider(const subject *of)
{
    const bool is_inner_selected = selects_lathe(of, 0.97);
    if (is_inner_selected == selects_lathe(of, 1.05)) {
        return is_inner_selected;
    }
    octo_region alone = *of->region;
    alone.objects = &of->object.handle;
    alone.object_count = 1;
    alone.visible_only = false;
    size_t count = 0;
    assert_ok(octo_select(of->scene, &alone, NULL, 0, &count));
    return count == 1;
}

static void select_in_object(const subject *of, octo_element_kind kind, element_set *set)
{
    const oracle_object *object = &of->object;
    const uint32_t instance = object->info.instance;
    if (kind == OCTO_ELEMENT_OBJECT || object->precision != OCTO_PRECISION_TRIANGLES || oracle_is_solid(object) ||
        (kind == OCTO_ELEMENT_PART && object->mesh.part_count == 0)) {
        if (oracle_is_solid(object) ? selects_collider(of)
                                    : selects_primitives(of, 0, oracle_primitive_count(object))) {
            add_element(set, object->handle, instance, OCTO_NO_INDEX, OCTO_NO_INDEX, OCTO_NO_INDEX);
        }
        return;
    }
    for (uint32_t i = 0; i < (kind == OCTO_ELEMENT_PART ? object->mesh.part_count : object->mesh.primitive_count);
         i++) {
        uint32_t first = 0;
        uint32_t count = 0;
        if (kind == OCTO_ELEMENT_VERTEX) {
            select_vertices(of, i, set);
        } else if (kind == OCTO_ELEMENT_PRIMITIVE && selects_primitives(of, i, 1)) {
            add_element(set, object->handle, instance, oracle_part(object, i), i, OCTO_NO_INDEX);
        } else if (kind == OCTO_ELEMENT_PART && octo_mesh_get_part(object->info.mesh, i, &first, &count) == OCTO_OK &&
                   selects_primitives(of, first, count)) {
            add_element(set, object->handle, instance, i, OCTO_NO_INDEX, OCTO_NO_INDEX);
        }
    }
}

void oracle_select(const random_scene *world, const octo_region *region, octo_element_kind kind, element_set *set)
{
    subject of = {world->scene, region, .view = screen_of(region->camera), .outline = outline_of(region)};
    set->count = 0;
    for (size_t i = 0; i < (region->objects ? region->object_count : world->count); i++) {
        if (oracle_read(world->scene, (region->objects ? region->objects : world->objects)[i], region->options,
                        &of.object)) {
            assert_true(oracle_turn_to(world->scene, region->camera, &of.object));
            if (oracle_is_solid(&of.object) && of.object.mesh.shape == OCTO_SHAPE_CUSTOM) {
                of.object.precision = OCTO_PRECISION_ORIENTED_BOX;
            }
            select_in_object(&of, kind, set);
        }
    }
    make_distinct(set);
}

void add_element(element_set *set, octo_object object, uint32_t instance, uint32_t part, uint32_t primitive,
                 uint32_t vertex)
{
    assert_true(set->count < MOST_ELEMENTS);
    set->elements[set->count++] = (octo_element_id){object, instance, part, primitive, vertex, {0}};
}

static int by_bytes(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(octo_element_id));
}

void make_distinct(element_set *set)
{
    qsort(set->elements, set->count, sizeof *set->elements, by_bytes);
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++) {
        if (kept == 0 || by_bytes(&set->elements[i], &set->elements[kept - 1]) != 0) {
            set->elements[kept++] = set->elements[i];
        }
    }
    set->count = kept;
}

bool has_element(const element_set *set, const octo_element_id *element)
{
    return bsearch(element, set->elements, set->count, sizeof *element, by_bytes) != NULL;
}

/* The buffers have just this capacity, so that a write beyond it is caught. */
static size_t select_into(octo_scene *scene, const octo_region *region, octo_element_kind kind, bool as_handles,
                          size_t capacity, element_set *found)
{
    octo_element_id *elements = test_malloc(capacity * sizeof *elements);
    octo_object *objects = test_malloc(capacity * sizeof *objects);
    size_t count = 0;
    assert_ok(as_handles ? octo_select(scene, region, objects, capacity, &count)
                         : octo_select_elements(scene, region, kind, elements, capacity, &count));
    for (found->count = 0; found->count < count && found->count < capacity;) {
        if (as_handles) {
            const octo_object object = objects[found->count];
            add_element(found, object, object_info(scene, object).instance, OCTO_NO_INDEX, OCTO_NO_INDEX,
                        OCTO_NO_INDEX);
        } else {
            found->elements[found->count] = elements[found->count];
            found->count++;
        }
    }
    test_free(objects);
    test_free(elements);
    return count;
}

void assert_selects(octo_scene *scene, const octo_region *region, octo_element_kind kind, const element_set *expected)
{
    static element_set found;
    const size_t capacities[] = {2 * expected->count + 3, expected->count, expected->count / 3};
    for (size_t i = 0; i < (kind == OCTO_ELEMENT_OBJECT ? 2 : 1) * COUNT_OF(capacities); i++) {
        const size_t capacity = capacities[i % COUNT_OF(capacities)];
        const size_t count = select_into(scene, region, kind, i >= COUNT_OF(capacities), capacity, &found);
        const bool is_exact =
            expected->count <= capacity + 1000 ||
            (!region->visible_only && (kind == OCTO_ELEMENT_OBJECT || kind == OCTO_ELEMENT_PRIMITIVE));
        assert_in_range(count, expected->count, (is_exact ? 1 : 2) * expected->count);
        make_distinct(&found);
        assert_int_equal(found.count, capacity < count ? capacity : count);
        for (size_t j = 0; j < found.count; j++) {
            assert_true(has_element(expected, &found.elements[j]));
        }
    }
}

static octo_mesh *new_posable_torus(rng *source, octo_storage storage, const octo_mesh *original)
{
    static random_skin skin;
    static const uint32_t starts[] = {0, 7, 8, 60};
    const octo_mesh_info info = mesh_info(original);
    octo_mesh_desc desc = {.positions = info.positions,
                           .vertex_count = info.vertex_count,
                           .indices = info.indices,
                           .index_count = 3 * info.primitive_count,
                           .storage = storage,
                           .part_starts = starts,
                           .part_count = COUNT_OF(starts)};
    make_random_skin(source, &desc, &skin);
    desc.skin = &skin.desc;
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(&desc, &mesh));
    return mesh;
}

/* Its empty children make the group large enough to move as one, which the last move checks. */
static void move_half_as_a_group(random_scene *world)
{
    const octo_object group = new_object(world->scene, NULL);
    for (size_t i = 0; i < 250; i++) {
        (void)new_object(world->scene, &(octo_object_desc){.parent = group});
    }
    for (size_t i = 0; i < world->count; i += 2) {
        if (octo_object_parent(world->scene, world->objects[i]) == OCTO_NONE) {
            assert_ok(octo_object_set_parent(world->scene, world->objects[i], group));
        }
    }
    uint64_t updates = 0;
    for (int move = 0; move < 3; move++) {
        octo_transform transform = {.scale = {1, 1, 1}};
        random_vector(&world->source, -1, 1, transform.position);
        random_rotation(&world->source, transform.rotation);
        updates = scene_stats(world->scene).index_updates;
        assert_ok(move > 0 ? octo_object_set_transform(world->scene, group, &transform) : OCTO_OK);
        assert_ok(octo_scene_refresh(world->scene));
    }
    assert_true(scene_stats(world->scene).index_updates - updates < world->count / 8);
}

void add_billboards_and_solids(random_scene *world)
{
    for (size_t i = 0; i < world->count; i++) {
        const octo_object object = world->objects[i];
        const octo_billboard billboard = {.facing = (octo_facing)(i / 7 % 3), .points_per_unit = i % 2 ? 9.0f : 0};
        assert_ok(octo_object_set_billboard(world->scene, object, i % 7 == 0 ? &billboard : NULL));
        if (i % 9 == 1) {
            octo_mesh *solid = NULL;
            assert_ok(create_solid(i / 9 % SOLID_KINDS, 1, NULL, &solid));
            assert_ok(octo_object_set_mesh(world->scene, object, solid));
            octo_mesh_release(solid);
        }
    }
}

void open_scene_with_parts(uint64_t seed, size_t object_count, random_scene *world)
{
    enum { TORUS = 4 };
    open_near_scene(seed, object_count, world);
    const octo_storage storage = (octo_storage)(seed % 3);
    for (size_t i = 0; i < world->count; i++) {
        const octo_object object = world->objects[i];
        const octo_mesh *old = object_info(world->scene, object).mesh;
        if (!old || mesh_info(old).shape > OCTO_SHAPE_POINTS || mesh_info(old).shape == OCTO_SHAPE_BOUNDS) {
            continue;
        }
        const bool is_posed = i % 5 == 0;
        const uint32_t run = 1 + (uint32_t)random_below(&world->source, 12);
        octo_mesh *mesh = is_posed ? new_posable_torus(&world->source, storage, world->meshes[TORUS])
                          : i % 2  ? stage_split_mesh(old, run, storage)
                                   : octo_mesh_retain(object_info(world->scene, object).mesh);
        assert_ok(mesh_info(mesh).part_count > 0 ? OCTO_OK : change_storage(&mesh, storage, NULL));
        assert_ok(octo_object_set_mesh(world->scene, object, mesh));
        assert_ok(is_posed ? pose_at_random(&world->source, world->scene, object, 0.5f) : OCTO_OK);
        for (uint32_t part = 0; part < mesh_info(mesh).part_count && i % 3 == 0; part++) {
            assert_ok(octo_object_set_part_visible(world->scene, object, part, random_chance(&world->source, 0.7f)));
        }
        octo_mesh_release(mesh);
    }
    move_half_as_a_group(world);
}

octo_region random_region(random_scene *world, int number, const float centre[2], float size,
                          float lasso[2 * RANDOM_LASSO_POINTS])
{
    for (size_t i = 0; i < 2 * (size_t)RANDOM_LASSO_POINTS; i++) {
        lasso[i] = centre[i % 2] + random_between(&world->source, -size, size);
    }
    return (octo_region){.kind = (octo_region_kind)(number % 3),
                         .from = {lasso[0], lasso[1]},
                         .to = {lasso[2], lasso[3]},
                         .lasso = lasso,
                         .lasso_count = 3 + random_below(&world->source, RANDOM_LASSO_POINTS - 2),
                         .mode = (octo_region_mode)(number % 2),
                         .objects = number % 5 ? NULL : world->objects,
                         .object_count = number % 5 ? 0 : world->count - world->count / 4};
}
