project('octopick', 'c',
  version: '1.1.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')

add_project_arguments(cc.get_supported_arguments(
  # A C++ exception may pass through the library from a callback.
  '-fexceptions',
  '-Wcast-qual', '-Wconversion', '-Wformat=2', '-Wmissing-prototypes', '-Wshadow', '-Wstrict-prototypes',
  '-Wundef', '-Wvla', '-Wwrite-strings',
  # Newer Clangs add this to -Wconversion for the sake of C++. In C an enum constant is a plain int.
  '-Wno-enum-float-conversion',
), language: 'c')

# Unoptimised, GCC would give inlined variables landing pads, and those need libgcc_s at run time.
if cc.get_id() == 'gcc' and get_option('optimization') == '0'
  add_project_arguments('-fstack-reuse=none', language: 'c')
endif

# These undo whatever -ffast-math and its relatives a parent project or the user has set; src/base/strict_math.h says
# why. They are given to each target, since a project's own arguments come before those on the command line.
strict_math_args = ['-fno-fast-math']
if cc.get_id() == 'gcc'
  # GCC keeps each of these that was set by name. Clang does not, and would take some as a request for slow code.
  strict_math_args += [
    '-fno-unsafe-math-optimizations', '-fno-finite-math-only', '-fno-associative-math', '-fno-reciprocal-math',
    '-fsigned-zeros', '-ftrapping-math',
  ]
endif
if host_machine.cpu_family() in ['x86', 'x86_64']
  strict_math_args += ['-msse2', '-mfpmath=sse']
endif
# Every instruction set must give the same bits, so a * b + c is never fused.
strict_math_args += ['-ffp-contract=off', '-fno-math-errno']
# The same flags at link time would add code that turns on flush-to-zero in every program that loads the library.
# Only a later -O undoes -Ofast there.
strict_math_link_args = strict_math_args + '-O2'
if cc.get_argument_syntax() == 'msvc'
  strict_math_args = ['/fp:precise']
  strict_math_link_args = []
endif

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
# Failing that, the wraps fetch them.
foreach name, header : {'cglm': 'cglm/cglm.h', 'stb': 'stb_image.h'}
  package = dependency(name, include_type: 'system', required: not cc.has_header(header))
  if not package.found()
    package = declare_dependency()
  endif
  set_variable(name, package.partial_dependency(compile_args: true, includes: true))
endforeach

# A subproject inherits its parent's build type, but nobody who debugs their own program wants slow picks.
optimised = meson.is_subproject() and get_option('optimization') in ['0', 'g'] ? ['optimization=2'] : []

# What the installed libraries have in common. docs/stability.md says when the soname changes.
builds_dlls = host_machine.system() == 'windows' and get_option('default_library') != 'static'
library_args = strict_math_args + (builds_dlls ? ['-DOCTO_EXPORT_DLL'] : [])
library_kwargs = {
  'soversion': 2,
  'link_args': strict_math_link_args,
  'gnu_symbol_visibility': 'hidden',
  'override_options': optimised,
  'install': true,
}

# sources['core'] holds the files of that section of sources.txt, and so on.
fs = import('fs')
sources = {}
foreach line : fs.read('sources.txt').split('\n')
  line = line.strip()
  if line.startswith('[')
    sections = line.substring(1, -1).split()
  elif line != '' and not line.startswith('#')
    foreach section : sections
      sources += {section: sources.get(section, []) + files(line)}
    endforeach
  endif
endforeach

# A static core hides nothing, so there the other libraries link to its copy.
private_base_sources = get_option('default_library') == 'static' ? [] : sources['base']
private_geometry_sources = get_option('default_library') == 'static' ? [] : sources['geometry']

subdir('src')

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
