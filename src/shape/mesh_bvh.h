/* A mesh's triangle index, and the blocks that its leaves name. Both need the positions and topology in place. */
#ifndef OCTO_SHAPE_MESH_BVH_H
#define OCTO_SHAPE_MESH_BVH_H

#include "shape/mesh.h"

octo_status octo_mesh_build_index(octo_mesh *mesh);

/* Takes the grouping from `original`, which has the same topology. */
octo_status octo_mesh_refit_index(octo_mesh *mesh, const octo_mesh *original);

#endif
