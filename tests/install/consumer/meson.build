project('consumer', 'c', default_options: 'c_std=c11')

foreach name : ['core', 'answers']
  executable('uses-' + name, name + '.c', dependencies: dependency('octopick'))
endforeach

foreach name : ['sdl2', 'sdl3', 'glfw', 'gl']
  library = dependency('octopick-' + name, required: name != 'sdl3', disabler: true)
  executable('uses-' + name, name + '.c', dependencies: library)
endforeach
