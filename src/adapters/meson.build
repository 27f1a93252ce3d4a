adapter_sources = files(
  'common/adapter.c',
  'common/fingers.c',
  'common/focus.c',
  'common/mouse.c',
  'common/window.c',
)

subdir('sdl2')
