# These copy the tree, build it afresh and use it from outside, as another project would.
if meson.is_cross_build() or build_machine.system() != 'linux' or is_disabler(octopick_sdl2) or is_disabler(octopick_gl)
  subdir_done()
endif

foreach name : ['installed', 'subproject']
  test(name, find_program(name + '.sh'),
    args: meson.project_version(),
    protocol: 'tap',
    suite: 'install',
    priority: 10, # They are long, so they start first.
    timeout: 600,
  )
endforeach
