# The SDL3 and GLFW adapters. Each is skipped here only if its option is off; `./run test` says so.
adapter_test_kwargs = {'link_with': interaction_support, 'include_directories': include_directories('../interaction')}
real_pointer = files('real_pointer.c')

foreach name : ['sdl3', 'glfw']
  needs = [harness_dep, get_variable('octopick_@0@_dep'.format(name))]
  programs = {'real-pointer': [real_pointer, name + '_windows.c']}
  # These stand in for hardware by defining some of the library's functions themselves, which takes an ELF linker.
  if host_machine.system() == 'linux'
    programs += {'events': name + '_events.c'}
  endif
  foreach topic, program_sources : programs
    program = executable(name + '-' + topic, program_sources, dependencies: needs, kwargs: adapter_test_kwargs)
    test(name + '-' + topic, program, env: demo_environment, suite: name, timeout: 300)
  endforeach

  # The install suite builds this from outside. Here it gives lint its flags.
  executable(name + '-consumer', '../install/consumer' / name + '.c', dependencies: needs)

  if build_demos
    greeter = get_variable('hello_' + name)
    test(name + '-hello', executable(name + '-hello', 'hello.c', dependencies: harness_dep),
      args: greeter,
      env: demo_environment,
      suite: name,
      timeout: 300,
    )
  endif
endforeach

# Like the rest of that suite, it builds a program by itself, and so is not for a sanitized library.
if not meson.is_cross_build() and get_option('default_library') == 'shared'
  test('imgui', find_program('imgui.sh'), args: octopick, suite: 'install', timeout: 120)
endif
