demo_test_args = ['-D_XOPEN_SOURCE=700']
harness_dep = declare_dependency(
  link_with: static_library('demo-harness', 'process.c', 'scratch.c', 'screen.c',
    c_args: demo_test_args,
    dependencies: support_dep,
  ),
  compile_args: demo_test_args,
  dependencies: [support_dep, model_files_dep],
  include_directories: demos_include,
)

test('model', executable('test_model', 'test_model.c', dependencies: [harness_dep, model_dep, stb_library]),
  suite: 'demos',
  timeout: 120,
)

if not build_demos or is_disabler(common_dep) or is_disabler(model_dep) or is_disabler(octopick_gl_dep)
  subdir_done()
endif

test('board rules', executable('test_rules', 'test_rules.c', board_rules, dependencies: harness_dep), suite: 'demos')

demos = [hello, playground, board, inspector]
demo_paths = []
foreach demo : demos
  demo_paths += '-D@0@="@1@"'.format(demo.name().to_upper(), demo.full_path())
endforeach

foreach name, needs : {'headless': stb_library, 'pointer': [], 'inspector': document_dep}
  program = executable('test_' + name, 'test_' + name + '.c', c_args: demo_paths, dependencies: [harness_dep, needs])
  test(name, program, depends: demos, suite: 'demos', timeout: 300)
endforeach
