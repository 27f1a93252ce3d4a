core_sources += files(
  'alpha_mask.c',
  'builders.c',
  'bvh_mesh.c',
  'height_field.c',
  'image.c',
  'mesh.c',
  'mesh_create.c',
  'posed_mesh.c',
  'skin.c',
  'skin_build.c',
  'tile_map.c',
  'vertex_arrays.c',
  'vertex_mesh.c',
  'vertex_mesh_build.c',
)
kernel_sources += files('bvh_mesh_kernel.c', 'skin_kernel.c', 'vertex_kernel.c')
