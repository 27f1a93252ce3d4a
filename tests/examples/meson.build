# Compiles the C blocks of each page of the manual, and runs those that make a program.
examples = [find_program('python3'), files('examples.py')]
example_deps = {'core': octopick_dep, 'sdl': octopick_sdl2_dep, 'glfw': octopick_glfw_dep, 'gl': octopick_gl_dep}

# A page shows functions that nothing calls, and callbacks that need only some of their parameters.
example_args = cc.get_supported_arguments('-Wno-missing-prototypes', '-Wno-unused-function', '-Wno-unused-parameter')

pages = run_command(examples, 'pages', check: true).stdout().split()
foreach page : pages
  source_page = files('../..' / page)
  traits = run_command(examples, 'traits', source_page, check: true).stdout().split()
  if traits.length() == 0
    continue
  endif

  name = page.underscorify().to_lower()
  source = custom_target(name, input: source_page, output: name + '.c',
    command: [examples, 'extract', '@INPUT@', '@OUTPUT@'],
  )
  deps = []
  foreach trait : traits
    deps += example_deps.get(trait, [])
  endforeach
  if 'main' in traits
    test(page + ' runs', executable('example_' + name, source, c_args: example_args, dependencies: deps),
      env: {'SDL_VIDEODRIVER': 'offscreen'},
      suite: 'examples',
    )
  else
    static_library('example_' + name, source, c_args: example_args, dependencies: deps)
  endif
endforeach

# Meson notices a changed page, but not a new one.
test('every page is compiled', examples[0], args: [examples[1], 'check', pages], suite: 'examples')
