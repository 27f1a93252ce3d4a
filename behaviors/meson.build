core_sources += files(
  'drag_placement.c', 'drag_projector.c', 'draggable.c', 'hover.c', 'sight_line.c', 'world_motion.c',
)
core_sources += files(
  'gizmo.c', 'gizmo_frame.c', 'gizmo_handles.c', 'gizmo_layout.c', 'gizmo_pick.c', 'gizmo_placement.c',
  'gizmo_tracker.c', 'gizmo_triangles.c', 'gizmo_view.c', 'selection.c',
)
