core_sources += files(
  'best_first.c',
  'bvh.c',
  'collapse.c',
  'morton_build.c',
  'octree.c',
  'octree_cell.c',
  'octree_edit.c',
  'octree_node.c',
  'octree_pool.c',
  'octree_rebuild.c',
  'octree_repair.c',
  'quantised_build.c',
  'quantised_tree.c',
  'sah_build.c',
  'shifted_ray.c',
  'spatial_sort.c',
)
kernel_sources += files('quantised_kernel.c')
