core_sources += files(
  'affine.c',
  'barrel.c',
  'camera.c',
  'camera_matrices.c',
  'checks.c',
  'plane.c',
  'polygon.c',
  'projection.c',
  'texel.c',
)
