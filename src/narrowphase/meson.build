core_sources += files(
  'exact.c',
  'round_solid.c',
  'solid_box.c',
)
