/*
 * A convex solid is known by its signed distance, which is convex along any line. So a search finds its least value,
 * and bisection its zeros, with none of the library's algebra.
 */
#include "support/oracle_solid.h"

#include "support/test_shapes.h"

enum { SEARCH_STEPS = 90 };

/* A line in the mesh's space. The solid lies within `reach` of t = `middle`. */
typedef struct solid_line {
    const octo_mesh_info *mesh;
    dvec origin, step;
    double middle, reach;
} solid_line;

/* `excess` is how far a point lies beyond each pair of parallel faces. */
static double distance_to_corner(dvec excess)
{
    const double most = fmax(fmax(excess.x, excess.y), excess.z);
    return most < 0 ? most : dvec_length((dvec){fmax(excess.x, 0), fmax(excess.y, 0), fmax(excess.z, 0)});
}

double solid_distance(const octo_mesh_info *mesh, dvec p)
{
    const double radius = mesh->bounds.max[0];
    const double top = mesh->bounds.max[1];
    if (mesh->shape == OCTO_SHAPE_CUSTOM) {
        const octo_box box = block_within(&mesh->bounds);
        return distance_to_corner((dvec){fmax(box.min[0] - p.x, p.x - box.max[0]),
                                         fmax(box.min[1] - p.y, p.y - box.max[1]),
                                         fmax(box.min[2] - p.z, p.z - box.max[2])});
    }
    if (mesh->shape == OCTO_SHAPE_CYLINDER) {
        return distance_to_corner((dvec){sqrt(p.x * p.x + p.z * p.z) - radius, fabs(p.y) - top, -INFINITY});
    }
    return dvec_distance_to_segment((dvec){0, radius - top, 0}, (dvec){0, top - radius, 0}, p) - radius;
}

static double distance_at(const solid_line *line, double t)
{
    return solid_distance(line->mesh, dvec_step(line->origin, line->step, t));
}

static solid_line line_through(const octo_mesh_info *mesh, dvec origin, dvec step, double margin)
{
    const double size = dvec_length(dvec_of(mesh->bounds.min)) + dvec_length(dvec_of(mesh->bounds.max));
    return (solid_line){mesh, origin, step, -dvec_dot(origin, step) / dvec_dot(step, step),
                        (size + 2 * margin) / dvec_length(step)};
}

static double deepest(const solid_line *line)
{
    double low = line->middle - line->reach;
    double high = line->middle + line->reach;
    for (int i = 0; i < SEARCH_STEPS; i++) {
        const double third = (high - low) / 3;
        if (distance_at(line, low + third) < distance_at(line, high - third)) {
            high -= third;
        } else {
            low += third;
        }
    }
    return (low + high) / 2;
}

/* Where the distance rises through `level`, on one side of a point that is below it. */
static double rise_through(const solid_line *line, double inside, double side, double level)
{
    double outside = inside + 2 * side * line->reach;
    for (int i = 0; i < SEARCH_STEPS / 2; i++) {
        const double middle = (inside + outside) / 2;
        *(distance_at(line, middle) < level ? &inside : &outside) = middle;
    }
    return inside;
}

/* The gradient of the distance, taken into the world by the rows of the inverse. */
static dvec normal_at(const solid_line *line, const dvec rows[3], double t)
{
    const dvec point = dvec_step(line->origin, line->step, t);
    const double step = 1e-7 * line->mesh->bounds.max[0];
    double slopes[3];
    for (int i = 0; i < 3; i++) {
        const dvec axis = {i == 0, i == 1, i == 2};
        slopes[i] = solid_distance(line->mesh, dvec_step(point, axis, step)) -
                    solid_distance(line->mesh, dvec_step(point, axis, -step));
    }
    const dvec normal = dvec_blend(rows, (dvec){slopes[0], slopes[1], slopes[2]});
    return dvec_length(normal) > 0 ? dvec_unit(normal) : normal;
}

static dvec apply_rows(const dvec rows[3], dvec v)
{
    return (dvec){dvec_dot(rows[0], v), dvec_dot(rows[1], v), dvec_dot(rows[2], v)};
}

static void invert(const dvec axes[3], dvec rows[3])
{
    const double determinant = dvec_dot(dvec_cross(axes[0], axes[1]), axes[2]);
    for (int i = 0; i < 3; i++) {
        rows[i] = dvec_scale(dvec_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), 1 / determinant);
    }
}

static double norm_of(const dvec v[3])
{
    return dvec_length((dvec){dvec_length(v[0]), dvec_length(v[1]), dvec_length(v[2])});
}

static certainty depth_certainty(double least, double margin)
{
    if (least < -margin) {
        return SURE;
    }
    return least > margin ? NEVER : POSSIBLE;
}

static void cross_full(const oracle_ray *ray, const oracle_object *object, const dvec axes[3], crossing found[2])
{
    dvec rows[3];
    invert(axes, rows);
    const double margin = ray->margin * norm_of(rows);
    const dvec origin = apply_rows(rows, dvec_sub(ray->origin, dvec_of(object->matrix + 12)));
    const solid_line line = line_through(&object->mesh, origin, apply_rows(rows, ray->direction), margin);
    const double middle = deepest(&line);
    const certainty sureness = depth_certainty(distance_at(&line, middle), margin);
    for (int i = 0; i < 2 && sureness != NEVER; i++) {
        const double side = i == 0 ? -1 : 1;
        const double outer = rise_through(&line, middle, side, margin);
        const double inner =
            sureness == SURE ? rise_through(&line, middle, side, -margin) : rise_through(&line, middle, -side, margin);
        const dvec normal = normal_at(&line, rows, outer);
        const bool is_steady = sureness == SURE && dvec_distance(normal, normal_at(&line, rows, inner)) < 1e-3;
        found[i] = (crossing){
            sureness, fmin(outer, inner), fmax(outer, inner), OCTO_NO_INDEX, is_steady ? normal : (dvec){0}, false};
    }
}

/* A whole line of the mesh's space lands on the point where the ray meets a flattened object's plane. */
static void cross_flat(const oracle_ray *ray, const oracle_object *object, const dvec axes[3], crossing found[2])
{
    int flat = 0;
    dvec normal = {0};
    for (int i = 0; i < 3; i++) {
        const dvec area = dvec_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        flat = dvec_length(area) > dvec_length(normal) ? i : flat;
        normal = flat == i ? area : normal;
    }
    normal = dvec_unit(normal);
    dvec thickened[3] = {axes[0], axes[1], axes[2]};
    thickened[flat] = dvec_step(axes[flat], normal, norm_of(axes));
    dvec rows[3];
    invert(thickened, rows);
    const double slope = dvec_dot(normal, ray->direction);
    const double thickness = 2e-5 * norm_of(axes) * dvec_length(dvec_of(object->mesh.bounds.max));
    if (fabs(slope) < 1e-6) {
        found[0] = found[1] = (crossing){POSSIBLE, -1e30, 1e30, .triangle = OCTO_NO_INDEX};
        return;
    }
    const double slack = 2 * (ray->margin + thickness) / fabs(slope);
    const dvec offset = dvec_sub(ray->origin, dvec_of(object->matrix + 12));
    const double t = -dvec_dot(offset, normal) / slope;
    const dvec origin = apply_rows(rows, dvec_step(offset, ray->direction, t));
    const solid_line line = line_through(&object->mesh, origin, apply_rows(rows, normal), 0);
    const certainty sureness = depth_certainty(distance_at(&line, deepest(&line)), slack * norm_of(rows));
    found[0] = found[1] = (crossing){sureness, t - slack, t + slack, .triangle = OCTO_NO_INDEX};
}

void oracle_cross_solid(const oracle_ray *ray, const oracle_object *object, crossing found[2])
{
    const dvec axes[3] = {dvec_of(object->matrix), dvec_of(object->matrix + 4), dvec_of(object->matrix + 8)};
    found[0] = found[1] = (crossing){.certainty = NEVER};
    if (object->rank == 3) {
        cross_full(ray, object, axes, found);
    } else if (object->rank == 2) {
        cross_flat(ray, object, axes, found);
    } else {
        found[0] = found[1] = (crossing){POSSIBLE, -1e30, 1e30, .triangle = OCTO_NO_INDEX};
    }
    for (int i = 0; i < 2; i++) {
        found[i].is_exit = i == 1;
        oracle_apply_options(ray, object, dvec_scale(ray->direction, i == 0 ? -1 : 1), &found[i]);
    }
}
