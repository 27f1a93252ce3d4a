# With SDL2 off or missing, `sdl2` is a disabler, and so are these two.
octopick_sdl2 = library('octopick-sdl2', sources['sdl2'],
  adapter_sources, private_base_sources,
  c_args: library_args,
  include_directories: private_include,
  dependencies: [octopick_dep, sdl2],
  kwargs: library_kwargs,
)
octopick_sdl2_dep = declare_dependency(link_with: octopick_sdl2, dependencies: [octopick_dep, sdl2])
