# Octopick uses only the headers, so this replaces cglm's own build.
project('cglm', version: '0.8.8')
cglm_dep = declare_dependency(include_directories: 'include')
