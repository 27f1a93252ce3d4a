# Every other build must print what this one does.
answers = executable('answers', 'consumer/answers.c', dependencies: octopick_dep)

# These copy the tree, build it afresh and use it from outside, as another project would.
if meson.is_cross_build() or build_machine.system() != 'linux' or is_disabler(octopick_sdl2) or is_disabler(octopick_gl)
  subdir_done()
endif

foreach name, argument : {'installed': meson.project_version(), 'subproject': answers, 'cmake': answers, 'two_files': answers}
  test(name, find_program(name + '.sh'),
    args: argument,
    protocol: 'tap',
    suite: 'install',
    priority: 10, # They are long, so they start first.
    timeout: 600,
  )
endforeach
