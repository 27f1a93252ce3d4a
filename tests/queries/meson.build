query_support = static_library('query-support', 'clutter.c', 'image_files.c', 'region_oracle.c', 'screen.c', dependencies: picks_dep)

foreach topic : [
  'alpha_masks',
  'batches',
  'billboards',
  'changing_meshes',
  'colliders',
  'culling',
  'culling_work',
  'custom_shapes',
  'depth_range',
  'distortion',
  'drawn_size',
  'height_fields',
  'images',
  'large_terrain',
  'oblique_camera',
  'occlusion',
  'options',
  'parts',
  'precision',
  'proximity',
  'proximity_seeded',
  'ranking',
  'regions',
  'section_caps',
  'skins',
  'snap_kinds',
  'snaps',
  'tile_maps',
  'tolerance',
  'visible_regions',
]
  test(topic, executable(topic, topic + '.c', link_with: query_support, dependencies: [picks_dep, dependency('threads')]),
    suite: topic in ['culling', 'culling_work', 'large_terrain', 'parts', 'proximity_seeded', 'ranking', 'skins'] ? ['queries', 'heavy'] : 'queries',
    workdir: meson.current_build_dir(),
    timeout: 120,
  )
endforeach

test('animated_model',
  executable('animated_model', 'animated_model.c', dependencies: [picks_dep, assimp, model_files_dep]),
  suite: 'queries',
  timeout: 120,
)

test('ticket_queue',
  executable('ticket_queue', 'ticket_queue.c', private_base_sources,
    include_directories: private_include,
    dependencies: support_dep,
  ),
  suite: 'queries',
)

test('large_inputs',
  executable('large_inputs', 'large_inputs.c',
    link_whole: octopick_internal,
    include_directories: private_include,
    dependencies: [picks_dep, cglm],
  ),
  suite: 'queries',
  timeout: 120,
)

test('lassos',
  executable('lassos', 'lassos.c',
    link_whole: octopick_internal,
    include_directories: private_include,
    dependencies: [picks_dep, cglm],
  ),
  suite: 'queries',
  timeout: 120,
)
