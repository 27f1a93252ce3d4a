core_sources += files(
  'drag_placement.c', 'drag_projector.c', 'draggable.c', 'hover.c', 'sight_line.c', 'world_motion.c',
)
