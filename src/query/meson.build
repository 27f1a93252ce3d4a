core_sources += files(
  'batch.c', 'batch_queue.c', 'cast.c', 'contact.c', 'near_miss.c', 'nearby.c', 'pick.c',
  'pick_tile.c', 'scope.c', 'select.c', 'sight.c', 'snap.c', 'survey.c', 'trace.c', 'volume.c',
)
kernel_sources += files('kernel.c')
