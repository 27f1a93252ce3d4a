# How other projects find the libraries: as a Meson subproject, through pkg-config, and through CMake.
pkgconfig = import('pkgconfig')

install_subdir('../include/octopick',
  install_dir: get_option('includedir'),
  exclude_files: ['gl.h', 'glfw.h', 'sdl.h', 'sdl3.h'],
)
meson.override_dependency('octopick', octopick_dep)
pkgconfig.generate(octopick, description: '3D picking and pointer events')

adapters = {
  'sdl2': {'header': 'sdl.h', 'module': 'sdl2'},
  'sdl3': {'header': 'sdl3.h', 'module': 'sdl3'},
  'glfw': {'header': 'glfw.h', 'module': 'glfw3'},
}
foreach name, facts : adapters
  adapter = get_variable('octopick_' + name)
  if not is_disabler(adapter)
    install_headers('../include/octopick' / facts['header'], subdir: 'octopick')
    meson.override_dependency('octopick-' + name, get_variable('octopick_@0@_dep'.format(name)))
    pkgconfig.generate(adapter,
      description: name.to_upper() + ' input for Octopick',
      requires: ['octopick', facts['module']],
    )
  endif
endforeach

if not is_disabler(octopick_gl)
  install_headers('../include/octopick/gl.h', subdir: 'octopick')
  meson.override_dependency('octopick-gl', octopick_gl_dep)
  # Given the target itself, Meson would make its users need cglm.
  pkgconfig.generate(name: 'octopick-gl',
    description: 'An OpenGL pick pass for Octopick',
    libraries: ['-L${libdir}', '-loctopick-gl'],
    requires: 'octopick',
  )
endif

# The CMake files find the rest relative to themselves, so an installed tree can be moved.
cmake_folder = get_option('libdir') / 'cmake' / 'octopick'
to_prefix = '${CMAKE_CURRENT_LIST_DIR}'
foreach level : cmake_folder.split('/')
  to_prefix = to_prefix / '..'
endforeach
if fs.is_absolute(cmake_folder)
  to_prefix = get_option('prefix')
endif

foreach name : ['octopick-config.cmake', 'octopick-config-version.cmake']
  configure_file(input: name + '.in', output: name,
    format: 'cmake@',
    configuration: {'VERSION': meson.project_version(), 'INCLUDEDIR': to_prefix / get_option('includedir')},
    install_dir: cmake_folder,
  )
endforeach
