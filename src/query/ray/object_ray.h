/* The general path: one ray against one object, of any shape and with any options. */
#ifndef OCTO_QUERY_OBJECT_RAY_H
#define OCTO_QUERY_OBJECT_RAY_H

#include "query/common/object_iterator.h"
#include "query/ray/ray_query.h"

/* Does nothing unless the query's filters admit the object. */
void octo_cast_at_object(octo_ray_query *query, octo_slot slot);

/* The same for a candidate that is known to take part. */
void octo_cast_at_candidate(octo_ray_query *query, const octo_candidate *candidate);

/* Casts at what an object iterator yields: the listed objects, or those whose world boxes the ray enters. */
void octo_cast_at_candidates(octo_ray_query *query, octo_object_set set);

#endif
