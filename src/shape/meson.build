core_sources += files(
  'alpha_mask.c',
  'builders.c',
  'height_field.c',
  'image.c',
  'mesh.c',
  'mesh_bvh.c',
  'mesh_create.c',
  'tile_map.c',
)
