/* Snaps to corners, midpoints and real edges. */
#ifndef OCTO_QUERY_SNAP_KINDS_H
#define OCTO_QUERY_SNAP_KINDS_H

#include "query/snap/snap_list.h"

/* Offers those of the present candidate, whose primitives are triangles or segments. */
void octo_snap_to_kinds(octo_snap_search *snap);

#endif
