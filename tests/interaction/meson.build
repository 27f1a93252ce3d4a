interaction_support = static_library('interaction-support', 'referee.c', 'rig.c', dependencies: support_dep)

foreach topic : [
  'appearance', 'bad_input', 'behavior', 'callbacks', 'capture', 'drag', 'drag_properties', 'draggable',
  'draggable_editing', 'driver', 'editions', 'hand', 'hover', 'hover_behavior', 'invariance', 'part_events', 'pinch', 'polling',
  'press', 'random_gestures', 'recover', 'start_drag', 'views',
]
  program = executable(topic, topic + '.c', link_with: interaction_support, dependencies: support_dep)
  test(topic, program, suite: 'interaction')
endforeach

foreach topic : ['gizmo', 'gizmo_properties']
  program = executable(topic, topic + '.c', link_with: interaction_support, dependencies: [support_dep, cglm])
  test(topic, program, suite: 'interaction', timeout: 300)
endforeach
