project('stb')
stb_dep = declare_dependency(include_directories: '.')
