/* Which objects of a scene have which mesh, so that swapping a mesh costs its users and not the whole scene. */
#ifndef OCTO_SCENE_MESH_USERS_H
#define OCTO_SCENE_MESH_USERS_H

#include "scene/scene.h"

/* Makes sure that `mesh`, which may be NULL, can be given to objects. */
octo_status octo_reserve_mesh(octo_scene *scene, const octo_mesh *mesh);

/* Gives an object a mesh that has been reserved, or none. */
void octo_assign_mesh(octo_scene *scene, octo_slot slot, octo_mesh *mesh);

#endif
