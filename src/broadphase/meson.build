core_sources += files(
  'best_first.c',
  'bvh.c',
  'collapse.c',
  'morton.c',
  'morton_build.c',
  'octree.c',
  'octree_edit.c',
  'sah_build.c',
  'shifted_ray.c',
)
