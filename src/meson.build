if cc.get_argument_syntax() == 'msvc'
  avx2_flags = ['/arch:AVX2']
elif is_mingw_gcc
  # It cannot align the stack to 32 bytes, yet some builds of it spill there with aligned moves.
  avx2_flags = ['-mavx2'] + cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move')
else
  avx2_flags = ['-mavx2']
endif

# Forced inlining makes the plain C kernels take five times as long to compile as any others.
instruction_sets = {'portable': ['-Dalways_inline=']}
if host_machine.cpu_family() in ['x86', 'x86_64']
  instruction_sets += {'sse2': [], 'avx2': avx2_flags}
elif host_machine.cpu_family() == 'aarch64'
  instruction_sets += {'neon': []}
elif host_machine.cpu_family() in ['wasm32', 'wasm64']
  instruction_sets += {'simd128': ['-msimd128']}
endif

core_args = library_args
foreach name, flags : instruction_sets
  core_args += '-DOCTO_HAS_' + name.to_upper()
endforeach
if get_option('b_sanitize') != 'none'
  # With inlining forced, clang takes minutes over the instrumented portable kernel.
  core_args += '-Dalways_inline='
endif

core_kwargs = {
  'include_directories': [public_include, private_include],
  'dependencies': [cglm, stb, libm],
  'gnu_symbol_visibility': 'hidden',
  'override_options': optimised,
}

kernel_objects = []
foreach name, flags : instruction_sets
  kernel_objects += static_library('kernels-' + name, sources['kernels'],
    c_args: core_args + flags + ['-DOCTO_LANES_' + name.to_upper()],
    kwargs: core_kwargs,
  ).extract_all_objects(recursive: false)
endforeach

# White-box tests link this, to reach what the installed library hides.
octopick_internal = static_library('octopick-internal', sources['core'], sources['base'], sources['geometry'],
  c_args: core_args,
  objects: kernel_objects,
  kwargs: core_kwargs,
)

octopick = library('octopick',
  objects: octopick_internal.extract_all_objects(recursive: true),
  dependencies: libm,
  kwargs: library_kwargs,
)
octopick_dep = declare_dependency(link_with: octopick, include_directories: public_include, dependencies: libm)
