core_sources += files(
  'barrel.c',
  'camera.c',
  'camera_matrices.c',
  'checks.c',
  'outline.c',
  'plane.c',
  'polygon.c',
  'texel.c',
)

# These define no public function, so the GPU pass can have its own hidden copies.
shared_geometry_sources = files('affine.c', 'projection.c')
core_sources += shared_geometry_sources
private_geometry_sources = get_option('default_library') == 'static' ? [] : shared_geometry_sources
