core_sources += files('affine.c', 'barrel.c', 'camera.c', 'camera_matrices.c', 'checks.c', 'lens.c', 'plane.c', 'polygon.c', 'texel.c')
