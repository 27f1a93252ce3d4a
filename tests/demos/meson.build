demo_test_args = ['-D_XOPEN_SOURCE=700']
harness_dep = declare_dependency(
  link_with: static_library('demo-harness', 'gltf_writer.c', 'process.c', 'scratch.c', 'screen.c',
    c_args: demo_test_args,
    dependencies: support_dep,
    include_directories: demos_include,
  ),
  compile_args: demo_test_args,
  dependencies: [support_dep, model_files_dep],
  include_directories: demos_include,
)

loading_dep = declare_dependency(
  link_with: static_library('demo-loading', 'loading.c', dependencies: [harness_dep, model_dep]),
  dependencies: [harness_dep, model_dep, stb_library],
)
foreach name : ['gltf', 'model', 'reader']
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: loading_dep)
  test('demos-' + name, program, suite: 'demos', timeout: 120)
endforeach

demo_environment = {
  # Otherwise the leak checker now and then misreads Mesa's thread-local storage, and crashes.
  'ASAN_OPTIONS': 'intercept_tls_get_addr=0',
  'LIBGL_ALWAYS_SOFTWARE': '1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(meson.current_source_dir() / 'leaks.supp'),
  'MESA_SHADER_CACHE_DIR': meson.current_build_dir() / 'shader-cache',
}

if not build_demos or is_disabler(common_dep) or is_disabler(model_dep) or is_disabler(octopick_gl_dep)
  subdir_done()
endif

test('demos-rules', executable('test_rules', 'test_rules.c', board_rules, dependencies: harness_dep), suite: 'demos')

demos = [hello, playground, board, crowd, editor, inspector]
demo_paths = []
foreach demo : demos
  demo_paths += '-D@0@="@1@"'.format(demo.name().to_upper(), demo.full_path())
endforeach

drop_dep = declare_dependency(
  sources: 'drop.c',
  dependencies: dependency('x11', include_type: 'system', required: get_option('demos'), disabler: true),
)

foreach name, needs : {'headless': stb_library, 'pointer': [], 'editor': common_dep, 'inspector': [document_dep, drop_dep]}
  program = executable('test_' + name, 'test_' + name + '.c', c_args: demo_paths, dependencies: [harness_dep, needs])
  test('demos-' + name, program, depends: demos, env: demo_environment, suite: 'demos', timeout: 300)
endforeach

# The sanitizers would make each of its 400 runs slow, and cannot see into Assimp, where the risk is.
if get_option('b_sanitize') == 'none'
  program = executable('test_all_models', 'test_all_models.c', c_args: demo_paths, dependencies: harness_dep)
  test('demos-all-models', program, depends: inspector, suite: 'demos', timeout: 300)
endif
