core_sources += files(
  'exact.c',
  'solid_box.c',
)
