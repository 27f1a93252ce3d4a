core_sources += files(
  'destroy.c',
  'fast_path.c',
  'hierarchy.c',
  'indexing.c',
  'mesh_users.c',
  'object_create.c',
  'object_properties.c',
  'pick_proxy.c',
  'scene.c',
  'transform.c',
)
