instruction_sets = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {'sse2': [], 'avx2': cc.get_argument_syntax() == 'msvc' ? ['/arch:AVX2'] : ['-mavx2']}
elif host_machine.cpu_family() == 'aarch64'
  instruction_sets += {'neon': []}
endif

core_args = []
foreach name, flags : instruction_sets
  core_args += '-DOCTO_HAS_' + name.to_upper()
endforeach

kernels = []
foreach name, flags : instruction_sets
  kernels += static_library('kernels-' + name, kernel_sources,
    c_args: core_args + flags + '-DOCTO_LANES_' + name.to_upper(),
    include_directories: [public_include, private_include],
    dependencies: cglm,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

# White-box tests link this, to reach what the installed library hides.
octopick_internal = static_library('octopick-internal', core_sources,
  c_args: core_args,
  include_directories: [public_include, private_include],
  dependencies: [cglm, stb, libm],
  link_whole: kernels,
  gnu_symbol_visibility: 'hidden',
)

octopick = library('octopick', link_whole: octopick_internal, dependencies: libm, soversion: 1, install: true)
octopick_dep = declare_dependency(link_with: octopick, include_directories: public_include, dependencies: libm)
