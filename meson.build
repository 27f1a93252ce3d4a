project('octopick', 'c',
  version: '1.0.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')

add_project_arguments(cc.get_supported_arguments(
  # Every instruction set must give the same bits, so a * b + c is never fused.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-Wcast-qual', '-Wconversion', '-Wformat=2', '-Wmissing-prototypes', '-Wshadow', '-Wstrict-prototypes',
  '-Wundef', '-Wvla', '-Wwrite-strings',
), language: 'c')

# Nothing here needs the intrinsics that SDL.h would include, and they take longer to read than the rest of a file.
add_project_arguments('-DSDL_DISABLE_IMMINTRIN_H', language: 'c')

is_mingw_gcc = host_machine.system() == 'windows' and cc.get_id() == 'gcc'
if is_mingw_gcc
  # Its isfinite() and isnan() give this warning for every double, from a branch that is never taken.
  add_project_arguments('-Wno-float-conversion', language: 'c')
  # Or stb_image's thread-local variables would make the DLL need libgcc's.
  add_project_link_arguments('-static-libgcc', language: 'c')
endif

public_include = include_directories('include')
private_include = include_directories('src')

libm = cc.find_library('m', required: false)

# Only the headers of cglm and stb are used. Where pkg-config does not know them, the compiler's own path will do.
foreach name, header : {'cglm': 'cglm/cglm.h', 'stb': 'stb_image.h'}
  package = dependency(name, include_type: 'system', required: false, allow_fallback: true)
  if not package.found()
    cc.has_header(header, required: true)
    package = declare_dependency()
  endif
  set_variable(name, package.partial_dependency(compile_args: true, includes: true))
endforeach

# A subproject inherits its parent's build type, but nobody who debugs their own program wants slow picks.
optimised = meson.is_subproject() and get_option('optimization') in ['0', 'g'] ? ['optimization=2'] : []

# What the installed libraries have in common. docs/stability.md says when the soname changes.
builds_dlls = host_machine.system() == 'windows' and get_option('default_library') != 'static'
export_args = builds_dlls ? ['-DOCTO_EXPORT_DLL'] : []
library_kwargs = {
  'soversion': 2,
  'gnu_symbol_visibility': 'hidden',
  'override_options': optimised,
  'install': true,
}

# Each folder adds its files. Kernel sources are compiled once for each instruction set.
core_sources = []
kernel_sources = []
subdir('src/base')
subdir('src/geometry')
subdir('src/broadphase')
subdir('src/narrowphase')
subdir('src/shape')
subdir('src/scene')
subdir('src/query')
subdir('src/interaction')
subdir('src/testing')
subdir('behaviors')
subdir('src')

sdl2 = dependency('sdl2', version: '>=2.0.18', include_type: 'system', required: get_option('sdl2'), disabler: true)
subdir('src/adapters')
subdir('src/gl')

subdir('packaging')

build_demos = get_option('demos').disable_auto_if(meson.is_subproject()).allowed()
build_tests = get_option('tests').disable_auto_if(meson.is_subproject()).allowed()
if build_demos or build_tests
  assimp = dependency('assimp', include_type: 'system', required: get_option('assimp'), disabler: true)
  subdir('demos') # The tests share its model loader.
endif
if build_tests
  subdir('tests')
endif
