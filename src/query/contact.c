#include "query/contact.h"

#include "base/compiler.h"
#include "scene/alpha_mask.h"
#include "scene/tile_map.h"

octo_hit octo_miss(void)
{
    octo_hit hit;
    octo_set_miss(&hit);
    return hit;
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

static inline void interpolate_uv(const octo_mesh *mesh, const octo_contact *contact, float uv[2])
{
    float corners[3][2];
    octo_mesh_uvs_of(mesh, contact->rank.primitive, corners);
    for (int i = 0; i < 2; i++) {
        uv[i] = corners[0][i] + contact->weights[1] * (corners[1][i] - corners[0][i]) +
                contact->weights[2] * (corners[2][i] - corners[0][i]);
    }
}

/* All but the instance and the normal. */
OCTO_ALWAYS_INLINE void describe_basics(const octo_target *target, const octo_contact *contact, octo_hit *hit)
{
    hit->outcome = OCTO_HIT;
    hit->object = octo_make_handle(contact->rank.slot, target->generation);
    hit->distance = contact->rank.distance;
    for (int i = 0; i < 3; i++) {
        hit->point[i] = contact->point[i];
        hit->local_point[i] = contact->local_point[i];
        hit->barycentric[i] = contact->weights[i];
    }
    hit->triangle = contact->rank.primitive;
    hit->precision = OCTO_PRECISION_TRIANGLES;
    hit->is_back_face = contact->is_back_face;
    hit->has_uv = target->mesh->has_uvs && contact->rank.primitive != OCTO_NO_INDEX;
    hit->pixel_distance = contact->pixel_distance;
    hit->asset_id = target->mesh->asset_id;
    if (hit->has_uv) {
        interpolate_uv(target->mesh, contact, hit->uv);
    }
}

void octo_describe_plain(const octo_scene *scene, const octo_contact *contact, octo_hit *hit)
{
    const octo_target *target = &scene->targets[contact->rank.slot];
    const octo_inverse inverse = octo_target_inverse(target);
    const octo_vector normal = octo_unit(octo_inverse_normal(&inverse, contact->normal));
    octo_set_miss(hit);
    describe_basics(target, contact, hit);
    octo_narrow(normal, hit->normal);
    if (target->is_instance) {
        hit->instance = octo_record_at(scene, contact->rank.slot)->instance;
    }
}

/* Zero if the object is collapsed to a line, so that it has none. */
static octo_inverse inverse_of(const octo_subject *subject)
{
    octo_inverse inverse = octo_target_inverse(&subject->target);
    if (subject->target.is_delicate &&
        !octo_affine_invert_flat(&subject->world, &subject->target.mesh->bounds, &inverse)) {
        return (octo_inverse){0};
    }
    return inverse;
}

static void locate_in_grid(const octo_mesh *mesh, octo_hit *hit)
{
    double grid[2];
    octo_mesh_locate(mesh, octo_widen(hit->local_point), grid);
    /* Rounding up must not carry a point into the next cell. */
    for (int axis = 0; axis < 2; axis++) {
        hit->grid[axis] = (float)grid[axis];
        hit->grid[axis] = floorf(hit->grid[axis]) > grid[axis] ? nextafterf(hit->grid[axis], 0) : hit->grid[axis];
    }
}

void octo_describe(const octo_subject *subject, const octo_ray *ray, const octo_contact *contact, octo_hit *hit)
{
    const octo_mesh *mesh = subject->target.mesh;
    octo_set_miss(hit);
    describe_basics(&subject->target, contact, hit);
    hit->outcome = subject->is_unavailable ? OCTO_UNAVAILABLE : OCTO_HIT;
    hit->instance = subject->record->instance;
    hit->precision = subject->precision;

    const octo_inverse inverse = inverse_of(subject);
    const octo_vector normal =
        hit->precision == OCTO_PRECISION_WORLD_BOX ? contact->normal : octo_inverse_normal(&inverse, contact->normal);
    octo_narrow(octo_length(normal) > 0 ? octo_unit(normal) : octo_scale(octo_widen(ray->direction), -1), hit->normal);
    if (hit->precision != OCTO_PRECISION_TRIANGLES) {
        octo_narrow(octo_inverse_point(&inverse, &subject->world, octo_widen(contact->point)), hit->local_point);
    } else if (mesh->shape == OCTO_SHAPE_HEIGHT_FIELD || mesh->shape == OCTO_SHAPE_TILE_MAP) {
        locate_in_grid(mesh, hit);
    }
}

static bool is_solid(const octo_subject *subject, const octo_contact *contact)
{
    const octo_mesh *mesh = subject->target.mesh;
    const octo_faces unwanted = contact->is_back_face ? OCTO_FACES_FRONT : OCTO_FACES_BACK;
    if (subject->faces == unwanted && !octo_mesh_is_thin(mesh)) {
        return false;
    }
    if (mesh->shape == OCTO_SHAPE_TILE_MAP && !octo_tile_at(mesh, octo_widen(contact->local_point)).is_hit) {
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
    octo_describe(subject, ray, contact, &hit);
    return scope->options->hit_filter(&hit, scope->options->filter_user);
}
