/* Searches of a mesh that skip the parts that its object hides. */
#ifndef OCTO_QUERY_VISIBLE_PARTS_H
#define OCTO_QUERY_VISIBLE_PARTS_H

#include "scene/hidden_parts.h"

/*
 * With `may_repeat`, a search that has met more hidden primitives than there are visible ones starts again, and visits
 * all the visible ones without the BVH. Its cost is then bounded by what is visible, but it may visit some twice.
 */
void octo_visit_visible_parts(const octo_mesh *mesh, const octo_hidden_parts *hidden, octo_search_settings *search,
                              const octo_primitive_visitor *visitor, bool may_repeat);

#endif
