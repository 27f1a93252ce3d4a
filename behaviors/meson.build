core_sources += files(
  'drag_changes.c', 'drag_checks.c', 'drag_motion.c', 'drag_placement.c', 'drag_projector.c', 'drag_turn.c',
  'draggable.c', 'hover.c', 'sight_line.c', 'world_motion.c',
)
core_sources += files(
  'gizmo.c', 'gizmo_frame.c', 'gizmo_handles.c', 'gizmo_layout.c', 'gizmo_pick.c',
  'gizmo_tracker.c', 'gizmo_triangles.c', 'gizmo_view.c', 'placement.c', 'selection.c',
)
