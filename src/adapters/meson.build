adapter_sources = sources['adapter']

subdir('sdl2')
