project('consumer', 'c', default_options: 'c_std=c11')

executable('core', 'core.c', dependencies: dependency('octopick'))
executable('sdl2', 'sdl2.c', dependencies: dependency('octopick-sdl2'))
executable('gl', 'gl.c', dependencies: dependency('octopick-gl'))
