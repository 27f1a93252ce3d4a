core_sources += files(
  'instruction_set.c',
  'map.c',
  'memory.c',
  'status.c',
  'top_k.c',
  'version.c',
)
