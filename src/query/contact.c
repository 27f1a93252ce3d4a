#include "query/contact.h"

#include "scene/alpha_mask.h"
#include "scene/grid.h"
#include "scene/tile_map.h"

octo_hit octo_miss(void)
{
    return (octo_hit){.distance = INFINITY, .triangle = OCTO_NO_INDEX, .instance = OCTO_NO_INDEX};
}

bool octo_rank_precedes(const octo_scene *scene, const octo_rank *a, const octo_rank *b)
{
    if (a->priority != b->priority) {
        return a->priority > b->priority;
    }
    if (a->distance != b->distance) {
        return a->distance < b->distance;
    }
    if (a->slot != b->slot) {
        return octo_record_at(scene, a->slot)->serial < octo_record_at(scene, b->slot)->serial;
    }
    return a->primitive < b->primitive;
}

static void interpolate_uv(const octo_mesh *mesh, const octo_contact *contact, float uv[2])
{
    uint32_t vertices[3];
    octo_mesh_vertices_of(mesh, contact->rank.primitive, vertices);
    double sum[2] = {0, 0};
    for (int corner = 0; corner < 3; corner++) {
        float corner_uv[2];
        octo_mesh_uv_of(mesh, vertices[corner], corner_uv);
        sum[0] += contact->weights[corner] * corner_uv[0];
        sum[1] += contact->weights[corner] * corner_uv[1];
    }
    uv[0] = (float)sum[0];
    uv[1] = (float)sum[1];
}

/* Zero if the object is collapsed to a line, so that it has none. */
static octo_inverse inverse_of(const octo_target *target, const octo_subject *subject)
{
    octo_inverse inverse = {
        {octo_widen(target->inverse[0]), octo_widen(target->inverse[1]), octo_widen(target->inverse[2])}};
    if (subject && target->is_delicate && !octo_affine_invert_flat(&subject->world, &target->mesh->bounds, &inverse)) {
        return (octo_inverse){0};
    }
    return inverse;
}

static void describe_primitive(const octo_mesh *mesh, const octo_contact *contact, octo_hit *hit)
{
    octo_narrow(contact->local_point, hit->local_point);
    for (int corner = 0; corner < 3; corner++) {
        hit->barycentric[corner] = (float)contact->weights[corner];
    }
    hit->has_uv = mesh->has_uvs;
    if (mesh->has_uvs) {
        interpolate_uv(mesh, contact, hit->uv);
    }
    if (mesh->shape == OCTO_SHAPE_HEIGHT_FIELD || mesh->shape == OCTO_SHAPE_TILE_MAP) {
        double grid[2];
        octo_grid_locate(mesh, contact->local_point, grid);
        /* Rounding up must not carry a point into the next cell. */
        for (int axis = 0; axis < 2; axis++) {
            hit->grid[axis] = (float)grid[axis];
            hit->grid[axis] = floorf(hit->grid[axis]) > grid[axis] ? nextafterf(hit->grid[axis], 0) : hit->grid[axis];
        }
    }
}

void octo_describe(const octo_scope *scope, const octo_subject *subject, const octo_ray *ray,
                   const octo_contact *contact, octo_hit *hit)
{
    const octo_slot slot = contact->rank.slot;
    const octo_target *target = subject ? &subject->target : &scope->scene->targets[slot];
    *hit = (octo_hit){
        .outcome = subject && subject->is_unavailable ? OCTO_UNAVAILABLE : OCTO_HIT,
        .object = octo_make_handle(slot, target->generation),
        .distance = contact->rank.distance,
        .triangle = contact->rank.primitive,
        .instance = target->is_instance ? octo_record_at(scope->scene, slot)->instance : OCTO_NO_INDEX,
        .precision = subject ? subject->precision : OCTO_PRECISION_TRIANGLES,
        .is_back_face = contact->is_back_face,
        .pixel_distance = contact->pixel_distance,
        .asset_id = target->mesh->asset_id,
    };
    octo_narrow(contact->point, hit->point);

    const octo_inverse inverse = inverse_of(target, subject);
    const octo_vector normal =
        hit->precision == OCTO_PRECISION_WORLD_BOX ? contact->normal : octo_inverse_normal(&inverse, contact->normal);
    const double length = octo_length(normal);
    octo_narrow(length > 0 ? octo_scale(normal, 1 / length) : octo_scale(octo_widen(ray->direction), -1), hit->normal);

    if (hit->precision == OCTO_PRECISION_TRIANGLES) {
        describe_primitive(target->mesh, contact, hit);
    } else {
        octo_narrow(octo_inverse_direction(&inverse, octo_sub(contact->point, octo_widen(target->origin))),
                    hit->local_point);
    }
}

static bool is_solid(const octo_subject *subject, const octo_contact *contact)
{
    const octo_mesh *mesh = subject->target.mesh;
    const octo_faces unwanted = contact->is_back_face ? OCTO_FACES_FRONT : OCTO_FACES_BACK;
    if (subject->faces == unwanted && !octo_mesh_is_thin(mesh)) {
        return false;
    }
    if (mesh->shape == OCTO_SHAPE_TILE_MAP && !octo_tile_at(mesh, contact->local_point).is_hit) {
        return false;
    }
    if (!subject->record->alpha_mask || !mesh->has_uvs) {
        return true;
    }
    float uv[2];
    interpolate_uv(mesh, contact, uv);
    return octo_alpha_mask_is_solid(subject->record->alpha_mask, uv);
}

bool octo_accept(const octo_scope *scope, const octo_subject *subject, const octo_ray *ray, const octo_contact *contact)
{
    if (subject->precision == OCTO_PRECISION_TRIANGLES && !is_solid(subject, contact)) {
        return false;
    }
    if (!scope->options->hit_filter) {
        return true;
    }
    octo_hit hit;
    octo_describe(scope, subject, ray, contact, &hit);
    return scope->options->hit_filter(&hit, scope->options->filter_user);
}
