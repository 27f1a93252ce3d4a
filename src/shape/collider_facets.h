/* Triangles that stand in for a collider's surface, as fine as a search asks for. They are made as it reaches them. */
#ifndef OCTO_SHAPE_COLLIDER_FACETS_H
#define OCTO_SHAPE_COLLIDER_FACETS_H

#include "narrowphase/round_solid.h"
#include "shape/shape.h"

/* The facets close up, and their corners lie on the surface. Each has the number OCTO_NO_INDEX. */
void octo_visit_facets(const octo_round_solid *solid, octo_search_settings *search,
                       const octo_primitive_visitor *visitor);

#endif
