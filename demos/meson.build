demos_include = include_directories('.')
posix_args = ['-D_POSIX_C_SOURCE=200809L']
stb_library = dependency('stb', include_type: 'system', required: false, disabler: true)

plain_text_dep = declare_dependency(
  link_with: static_library('plain-text', 'model/plain_text.c', include_directories: demos_include),
  include_directories: demos_include,
)

asset_dep = declare_dependency(
  link_with: static_library('asset', 'model/affine.c', 'model/asset.c',
    include_directories: [demos_include, public_include],
  ),
  include_directories: [demos_include, public_include],
)

# Tests and benchmarks load models too.
subdir('reader')
subdir('model')
if not build_demos
  subdir_done()
endif

subdir('common')

hello = executable('hello', 'hello/main.c', dependencies: common_dep)

cube_dep = declare_dependency(
  link_with: static_library('cube', 'hello/cube.c', 'common/basics.c',
    include_directories: demos_include,
    dependencies: [octopick_dep, cglm],
  ),
  include_directories: demos_include,
  dependencies: cglm,
)
hello_sdl3 = executable('hello-sdl3', 'hello/sdl3.c', dependencies: [cube_dep, octopick_sdl3_dep])
hello_glfw = executable('hello-glfw', 'hello/glfw.c', dependencies: [cube_dep, octopick_glfw_dep, opengl])

playground = executable('playground',
  'playground/island.c', 'playground/main.c', 'playground/readout.c', 'playground/toys.c',
  dependencies: [common_dep, model_dep],
)

board_rules = files('board/rules.c')
board = executable('board', 'board/main.c', 'board/table.c', board_rules, dependencies: common_dep)

crowd = executable('crowd', 'crowd/check.c', 'crowd/labels.c', 'crowd/main.c', 'crowd/octopus.c', dependencies: common_dep)

editor = executable('editor', 'editor/brush.c', 'editor/interaction.c', 'editor/level.c', 'editor/main.c', dependencies: common_dep)

document_dep = declare_dependency(
  link_with: static_library('document', 'inspector/document.c', dependencies: [common_dep, model_dep]),
  dependencies: [common_dep, model_dep],
)
inspector = executable('inspector',
  'inspector/commands.c', 'inspector/loading.c', 'inspector/main.c', 'inspector/marks.c', 'inspector/moves.c',
  'inspector/notices.c', 'inspector/panels.c', 'inspector/picking.c', 'inspector/playback.c', 'inspector/request.c',
  'inspector/section.c', 'inspector/tools.c',
  dependencies: [document_dep, octopick_gl_dep],
)
