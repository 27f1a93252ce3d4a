core_sources += files(
  'instruction_set.c',
  'job.c',
  'status.c',
  'top_k.c',
  'version.c',
)

# These define no public function, so the adapters and the GPU pass can have their own hidden copies.
shared_base_sources = files(
  'map.c',
  'memory.c',
  'ticket_queue.c',
)
core_sources += shared_base_sources

# A static core hides nothing, so there the other libraries link to its copy.
private_base_sources = get_option('default_library') == 'static' ? [] : shared_base_sources
