foreach topic : [
  'abi', 'brute_force', 'builders', 'bulk_edits', 'camera_diagnosis', 'cameras', 'float_environment', 'groups', 'hard_scenes', 'hierarchy', 'index_filters',
  'index_wear', 'indexes', 'meshes', 'objects', 'planes', 'raycaster', 'transforms',
]
  test(topic, executable(topic, topic + '.c', dependencies: picks_dep),
    suite: topic in ['bulk_edits', 'hard_scenes', 'index_wear'] ? ['core', 'heavy'] : 'core',
    timeout: 120,
  )
endforeach

test('engine', executable('engine', 'engine.c', dependencies: [picks_dep, model_dep, model_files_dep]),
  suite: 'core',
  timeout: 120,
)
