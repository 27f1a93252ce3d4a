core_sources += files(
  'driver.c',
  'driver_gizmo.c',
  'driver_input.c',
  'driver_search.c',
  'event_log.c',
  'label.c',
)
