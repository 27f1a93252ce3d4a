# A window library that is off or missing is a disabler, and so are its octopick_NAME and octopick_NAME_dep.
sdl2 = dependency('sdl2', version: '>=2.0.18', include_type: 'system', required: get_option('sdl2'), disabler: true)
sdl3 = dependency('sdl3', version: '>=3.2', include_type: 'system', required: get_option('sdl3'), disabler: true)
glfw = dependency('glfw3', version: '>=3.3', include_type: 'system', required: get_option('glfw'), disabler: true)

foreach name : ['sdl2', 'sdl3', 'glfw']
  needs = [octopick_dep, get_variable(name)]
  adapter = library('octopick-' + name, sources[name], private_base_sources,
    c_args: library_args + ('-DOCTO_WITH_' + name.to_upper()),
    include_directories: private_include,
    dependencies: needs,
    kwargs: library_kwargs,
  )
  set_variable('octopick_' + name, adapter)
  set_variable('octopick_@0@_dep'.format(name), declare_dependency(link_with: adapter, dependencies: needs))
endforeach
