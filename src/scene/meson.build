core_sources += files(
  'alpha_mask.c', 'builders.c', 'height_field.c', 'hierarchy.c', 'image.c', 'indexing.c', 'mesh.c', 'mesh_create.c',
  'mesh_index.c', 'mesh_users.c', 'object_create.c', 'object_destroy.c', 'object_properties.c', 'scene.c', 'target.c',
  'tile_map.c', 'transform.c',
)
