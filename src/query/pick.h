/* A pick whose input has been checked. */
#ifndef OCTO_QUERY_PICK_H
#define OCTO_QUERY_PICK_H

#include "query/scope.h"

/* `ray` has been through octo_normalize_ray. */
void octo_pick_in_scope(octo_scope *scope, const octo_ray *ray, octo_hit *hit);

#endif
