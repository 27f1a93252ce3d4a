# The program that parses model files. Only it links the parsers, and only it has C++, for TinyGLTF and Draco.
reader_needs = [assimp, stb_library, libm, dependency('threads')]
if not is_disabler(assimp) and add_languages('cpp', native: false, required: get_option('assimp'))
  foreach name : ['tinygltf', 'draco', 'jansson']
    reader_needs += dependency(name, include_type: 'system', required: get_option('assimp'), disabler: true)
  endforeach
  reader_needs += cc.find_library(host_machine.system() in ['darwin', 'freebsd'] ? 'c++' : 'stdc++')
  reader_needs += cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h', required: get_option('assimp'),
    disabler: true)
else
  reader_needs += disabler()
endif

# The C++ compiler need not be the C compiler's sibling, so its part has no sanitizer, and the C compiler links.
gltf_library = static_library('gltf', 'gltf_file.cpp', 'gltf_meshes.cpp', 'gltf_scene.cpp',
  dependencies: reader_needs,
  include_directories: [demos_include, public_include],
  override_options: ['cpp_std=c++17', 'b_sanitize=none', 'optimization=1', 'debug=false'],
)
reader = executable('model-reader',
  'alpha.c', 'assimp_animations.c', 'assimp_import.c', 'assimp_materials.c', 'assimp_meshes.c', 'assimp_scene.c',
  'checks.c', 'contents.c', 'gltf_prepare.c', 'gltf_types.c', 'hierarchy.c', 'images.c', 'main.c', 'obj.c', 'origin.c',
  'parent.c', 'paths.c', 'ply.c', 'primitives.c', 'recentre.c', 'watchdog.c', '../common/lists.c',
  c_args: posix_args,
  dependencies: [reader_needs, asset_dep, plain_text_dep],
  link_with: gltf_library,
  link_language: 'c',
)
