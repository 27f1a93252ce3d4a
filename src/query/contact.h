/* A hit in the making: enough to rank it. The details are worked out only for those that are reported. */
#ifndef OCTO_QUERY_CONTACT_H
#define OCTO_QUERY_CONTACT_H

#include "query/scope.h"

/* What decides between two hits, in this order. */
typedef struct octo_rank {
    int32_t priority;
    float distance;
    octo_slot slot; /* by order of creation; OCTO_TOP: there is no hit */
    uint32_t primitive;
} octo_rank;

typedef struct octo_contact {
    octo_rank rank;
    bool is_back_face;
    float pixel_distance;
    double weights[3];
    octo_vector point;       /* in the world */
    octo_vector local_point; /* unset for a box */
    octo_vector normal;      /* any length; zero where there is no face; in the world only for a world box */
} octo_contact;

bool octo_rank_precedes(const octo_scene *scene, const octo_rank *a, const octo_rank *b);

/* `subject` may be NULL for a plain target in a plain scope. */
void octo_describe(const octo_scope *scope, const octo_subject *subject, const octo_ray *ray,
                   const octo_contact *contact, octo_hit *hit);

/* The one step that every contact passes: faces, empty tiles, alpha and the user's filter. */
bool octo_accept(const octo_scope *scope, const octo_subject *subject, const octo_ray *ray,
                 const octo_contact *contact);

#endif
