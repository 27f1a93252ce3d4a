# The header gives only types and constants: the functions come from the app, so nothing of OpenGL is linked.
if cc.has_header('GL/glcorearb.h', required: get_option('gl'))
  octopick_gl = library('octopick-gl', sources['gl'], private_base_sources, private_geometry_sources,
    include_directories: private_include,
    c_args: library_args,
    dependencies: [octopick_dep, cglm],
    kwargs: library_kwargs,
  )
  octopick_gl_dep = declare_dependency(link_with: octopick_gl, dependencies: octopick_dep)
else
  octopick_gl = disabler()
  octopick_gl_dep = disabler()
endif
