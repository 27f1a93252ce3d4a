#include "support/oracle_distance.h"

#define PI 3.14159265358979323846

enum { MOST_PLANES = 6 + OCTO_MAX_SECTION_PLANES, MOST_CORNERS = 4 + MOST_PLANES };

/* Keeps what is on or behind it. */
typedef struct side {
    dvec normal, point;
} side;

typedef struct sides {
    size_t count;
    side at[MOST_PLANES];
} sides;

typedef struct outline {
    size_t count;
    dvec at[MOST_CORNERS];
} outline;

bool oracle_read_nearby(octo_scene *scene, octo_object handle, const octo_pick_options *options, oracle_object *object)
{
    if (!oracle_read(scene, handle, options, object)) {
        return false;
    }
    if (object->mesh.shape == OCTO_SHAPE_CUSTOM && object->precision == OCTO_PRECISION_TRIANGLES) {
        object->precision = OCTO_PRECISION_ORIENTED_BOX;
    }
    return true;
}

static void read_sections(const oracle_object *object, const octo_pick_options *options, sides *cuts)
{
    cuts->count = object->is_sectioned ? options->section_plane_count : 0;
    for (size_t i = 0; i < cuts->count; i++) {
        cuts->at[i] =
            (side){dvec_unit(dvec_of(options->section_planes[i].normal)), dvec_of(options->section_planes[i].point)};
    }
}

static double height_over(const side *plane, dvec point)
{
    return dvec_dot(plane->normal, dvec_sub(point, plane->point));
}

static bool keeps(const sides *cuts, dvec point, double slack)
{
    for (size_t i = 0; i < cuts->count; i++) {
        if (height_over(&cuts->at[i], point) > slack) {
            return false;
        }
    }
    return true;
}

static void cut(outline *shape, const side *plane)
{
    const outline before = *shape;
    shape->count = 0;
    for (size_t i = 0; i < before.count; i++) {
        const dvec a = before.at[i];
        const dvec b = before.at[(i + 1) % before.count];
        const double heights[2] = {height_over(plane, a), height_over(plane, b)};
        if (heights[0] <= 0) {
            shape->at[shape->count++] = a;
        }
        if ((heights[0] <= 0) != (heights[1] <= 0)) {
            shape->at[shape->count++] = dvec_step(a, dvec_sub(b, a), heights[0] / (heights[0] - heights[1]));
        }
    }
}

static double distance_to_triangle(dvec a, dvec b, dvec c, dvec point)
{
    const dvec u = dvec_sub(b, a);
    const dvec v = dvec_sub(c, a);
    const dvec w = dvec_sub(point, a);
    const double determinant = dvec_dot(u, u) * dvec_dot(v, v) - dvec_dot(u, v) * dvec_dot(u, v);
    const double s = dvec_dot(w, u) * dvec_dot(v, v) - dvec_dot(w, v) * dvec_dot(u, v);
    const double t = dvec_dot(w, v) * dvec_dot(u, u) - dvec_dot(w, u) * dvec_dot(u, v);
    const double to_edges = fmin(fmin(dvec_distance_to_segment(a, b, point), dvec_distance_to_segment(b, c, point)),
                                 dvec_distance_to_segment(c, a, point));
    if (determinant <= 0 || s < 0 || t < 0 || s + t > determinant) {
        return to_edges;
    }
    return fmin(to_edges, dvec_distance(dvec_step(dvec_step(a, u, s / determinant), v, t / determinant), point));
}

static double distance_to_outline(outline *shape, const sides *cuts, dvec point)
{
    for (size_t i = 0; i < cuts->count; i++) {
        cut(shape, &cuts->at[i]);
    }
    double least = INFINITY;
    for (size_t i = 1; i == 1 ? shape->count > 0 : i + 1 < shape->count; i++) {
        least = fmin(least, distance_to_triangle(shape->at[0], shape->at[i % shape->count],
                                                 shape->at[(i + 1) % shape->count], point));
    }
    return least;
}

/* Cuts a triangle of a tile map into its cells, in the map's own space. */
static double distance_to_tiles(const oracle_object *object, const octo_primitive *triangle, const sides *cuts,
                                dvec point)
{
    const dvec size = {(double)object->mesh.bounds.max[0] / object->mesh.columns,
                       (double)object->mesh.bounds.max[1] / object->mesh.rows, 0};
    double least = INFINITY;
    for (uint32_t cell = 0; cell < object->mesh.columns * object->mesh.rows; cell++) {
        const uint32_t column = cell % object->mesh.columns;
        const uint32_t row = cell / object->mesh.columns;
        octo_tile_hit tile;
        if (octo_mesh_get_tile(object->info.mesh, column, row, &tile) != OCTO_OK || !tile.is_hit) {
            continue;
        }
        const dvec low = {column * size.x, row * size.y, 0};
        const dvec high = dvec_step(low, size, 1);
        const side borders[] = {{{-1, 0, 0}, low}, {{0, -1, 0}, low}, {{1, 0, 0}, high}, {{0, 1, 0}, high}};
        outline piece = {
            3, {dvec_of(triangle->positions[0]), dvec_of(triangle->positions[1]), dvec_of(triangle->positions[2])}};
        for (size_t i = 0; i < 4; i++) {
            cut(&piece, &borders[i]);
        }
        for (size_t i = 0; i < piece.count; i++) {
            piece.at[i] = dvec_transform(object->matrix, piece.at[i]);
        }
        least = fmin(least, distance_to_outline(&piece, cuts, point));
    }
    return least;
}

double oracle_primitive_distance(const oracle_object *object, size_t index, const octo_pick_options *options,
                                 dvec point)
{
    const bool is_box = object->precision != OCTO_PRECISION_TRIANGLES;
    if (!is_box && oracle_is_hidden(object, index)) {
        return INFINITY;
    }
    sides cuts;
    read_sections(object, options, &cuts);
    outline shape;
    shape.count = 3;
    const octo_primitive primitive = oracle_primitive(object, index, shape.at);
    return !is_box && object->mesh.shape == OCTO_SHAPE_TILE_MAP ? distance_to_tiles(object, &primitive, &cuts, point)
                                                                : distance_to_outline(&shape, &cuts, point);
}

/* Moves a point onto a plane, along what is left of its normal beside the unit vectors in `fixed`, and adds that. */
static bool project(const side *plane, dvec fixed[3], size_t count, dvec *point)
{
    dvec direction = plane->normal;
    for (size_t i = 0; i < count; i++) {
        direction = dvec_step(direction, fixed[i], -dvec_dot(direction, fixed[i]));
    }
    if (dvec_length(direction) < 1e-6) {
        return false;
    }
    fixed[count] = dvec_unit(direction);
    *point = dvec_step(*point, fixed[count], -height_over(plane, *point) / dvec_dot(plane->normal, fixed[count]));
    return true;
}

/* The nearest point of a convex solid is the projection onto some three of its planes, or fewer. */
static double distance_to_solid_box(const oracle_object *object, sides *planes, dvec point)
{
    const dvec *box = object->box;
    for (int axis = 0; axis < 3; axis++) {
        dvec normal =
            dvec_cross(dvec_sub(box[1 << (axis + 1) % 3], box[0]), dvec_sub(box[1 << (axis + 2) % 3], box[0]));
        const double volume = dvec_dot(normal, dvec_sub(box[1 << axis], box[0]));
        if (volume == 0 || (object->rank < 3 && object->precision == OCTO_PRECISION_ORIENTED_BOX)) {
            return INFINITY;
        }
        normal = dvec_unit(dvec_scale(normal, volume));
        planes->at[planes->count++] = (side){normal, box[7]};
        planes->at[planes->count++] = (side){dvec_scale(normal, -1), box[0]};
    }
    const size_t base = planes->count + 1;
    double least = INFINITY;
    for (size_t digits = 0; digits < base * base * base; digits++) {
        dvec fixed[3];
        dvec moved = point;
        bool is_valid = true;
        for (size_t rest = digits, count = 0; rest > 0 && is_valid; rest /= base, count++) {
            is_valid = rest % base > rest / base % base && project(&planes->at[rest % base - 1], fixed, count, &moved);
        }
        least = is_valid && keeps(planes, moved, 1e-9) ? fmin(least, dvec_distance(moved, point)) : least;
    }
    return least;
}

/* `down` runs from 0 to 3, over the top, the side and the bottom. */
static double distance_to_sample(const oracle_object *object, const sides *cuts, double around, double down, dvec point)
{
    const double radius = object->mesh.bounds.max[0];
    const bool is_flat = object->mesh.shape == OCTO_SHAPE_CYLINDER;
    const double straight = object->mesh.bounds.max[1] - (is_flat ? 0 : radius);
    const double from_pole = fmin(fmax(1.5 - fabs(down - 1.5), 0), 1);
    const double across = radius * (is_flat ? from_pole : sin(from_pole * PI / 2));
    const double height = straight * fmin(fmax(3 - 2 * down, -1), 1) +
                          (is_flat ? 0 : copysign(radius * cos(from_pole * PI / 2), 1.5 - down));
    const dvec world = dvec_transform(object->matrix, (dvec){across * cos(around), height, across * sin(around)});
    return keeps(cuts, world, 0) ? dvec_distance(world, point) : INFINITY;
}

/* Takes the best of a grid of samples, and walks downhill from it in ever smaller steps. */
static double distance_to_collider(const oracle_object *object, const sides *cuts, dvec point)
{
    enum { AROUND = 24, DOWN = 24 };
    double best[2] = {0, 0};
    double least = INFINITY;
    for (int i = 0; i < AROUND * DOWN; i++) {
        const int row = i / AROUND;
        const double place[2] = {2 * PI * (i % AROUND) / AROUND, 3 * (row + 0.5) / DOWN};
        const double distance = distance_to_sample(object, cuts, place[0], place[1], point);
        best[0] = distance < least ? place[0] : best[0];
        best[1] = distance < least ? place[1] : best[1];
        least = fmin(least, distance);
    }
    double step = 0.1;
    for (int round = 0; round < 200 && step > 1e-7; round++) {
        const double before = least;
        for (int way = 0; way < 4; way++) {
            double place[2] = {best[0], best[1]};
            place[way / 2] += way % 2 ? step : -step;
            const double distance = distance_to_sample(object, cuts, place[0], place[1], point);
            best[way / 2] = distance < least ? place[way / 2] : best[way / 2];
            least = fmin(least, distance);
        }
        step /= least < before ? 1 : 3;
    }
    return least;
}

double oracle_object_distance(const oracle_object *object, const octo_pick_options *options, dvec point)
{
    sides cuts;
    read_sections(object, options, &cuts);
    if (oracle_is_solid(object)) {
        return distance_to_collider(object, &cuts, point);
    }
    double least =
        object->precision == OCTO_PRECISION_TRIANGLES ? INFINITY : distance_to_solid_box(object, &cuts, point);
    for (size_t i = 0; i < oracle_primitive_count(object); i++) {
        least = fmin(least, oracle_primitive_distance(object, i, options, point));
    }
    return least;
}
