desk_dep = declare_dependency(
  link_with: static_library('desk', 'desk.c', dependencies: [support_dep, octopick_sdl2_dep]),
  dependencies: [support_dep, octopick_sdl2_dep],
)

sdl_topics = ['adapter', 'fingers', 'mouse', 'windows']
# This one stands in for hardware by defining some of SDL's functions itself, which takes an ELF linker.
if host_machine.system() == 'linux'
  sdl_topics += 'hardware'
endif

foreach topic : sdl_topics
  test('sdl-' + topic, executable(topic, topic + '.c', dependencies: desk_dep),
    suite: 'sdl',
    env: {'SDL_VIDEODRIVER': 'dummy'},
  )
endforeach
