# These programs look inside the library, so its static form takes the place of the shared one.
white_box_dep = declare_dependency(
  link_whole: octopick_internal,
  include_directories: private_include,
  dependencies: [oracle_dep, cglm],
)

interpreter = static_library('interpreter', 'invariants.c', '../support/counting_allocator.c',
  'model/appearance.c',
  'model/arguments.c', 'model/batches.c', 'model/behaviors.c', 'model/call.c', 'model/events.c', 'model/geometry.c',
  'model/input.c', 'model/interpreter.c', 'model/manager.c', 'model/masks.c', 'model/meshes.c', 'model/model.c',
  'model/proximity.c',
  'model/objects.c', 'model/parts.c', 'model/picks.c', 'model/properties.c', 'model/screen.c', 'model/gizmo.c', 'model/skins.c',
  # Only the library's branches should guide the fuzzer, and tracing the checks would take most of its time.
  c_args: get_option('fuzzer') ? ['-fno-sanitize=fuzzer-no-link'] : [],
  dependencies: white_box_dep.partial_dependency(compile_args: true, includes: true),
)

if get_option('fuzzer')
  executable('fuzz', 'fuzz.c', link_with: interpreter, dependencies: white_box_dep, link_args: '-fsanitize=fuzzer')
endif

foreach topic : ['findings', 'watertight']
  test(topic, executable(topic, topic + '.c', dependencies: picks_dep), suite: 'trust', timeout: 300)
endforeach

foreach topic : ['fast_path', 'out_of_memory', 'scripts', 'soak', 'spaces']
  program = executable(topic, topic + '.c', 'violation.c',
    link_with: interpreter,
    dependencies: [white_box_dep, picks_dep],
  )
  test(topic, program, suite: 'trust', timeout: 300)
endforeach

# The rest need POSIX threads or resource limits.
if host_machine.system() == 'windows'
  subdir_done()
endif

storages = executable('storages', 'storages.c', 'violation.c',
  c_args: ['-D_DEFAULT_SOURCE', '-D_DARWIN_C_SOURCE', core_args],
  link_with: interpreter,
  dependencies: [white_box_dep, picks_dep],
)
test('storages', storages, suite: 'trust', timeout: 300)

sanitizer_args = get_option('b_sanitize') == 'none' ? [] : ['-DHAS_SANITIZER']
limits = executable('limits', 'limits.c', c_args: sanitizer_args, dependencies: [white_box_dep, picks_dep])
test('limits', limits, suite: 'trust', timeout: 300)

foreach topic, suite : {'small_stack': 'trust', 'threads': 'threads'}
  program = executable(topic, topic + '.c', c_args: sanitizer_args, dependencies: [picks_dep, dependency('threads')])
  test(topic, program, suite: suite, timeout: 300)
endforeach
