core_sources += files(
  'batch.c',
  'batch_queue.c',
  'context.c',
  'iterators.c',
  'near_miss.c',
  'object_ray.c',
  'occlusion.c',
  'pick.c',
  'pick_tile.c',
  'raw_hit.c',
  'ray_query.c',
  'region_volume.c',
  'screen_query.c',
  'select.c',
  'snap.c',
)
kernel_sources += files('kernel.c')
