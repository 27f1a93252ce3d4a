# The header gives only types and constants: the functions come from the app, so nothing of OpenGL is linked.
if cc.has_header('GL/glcorearb.h', required: get_option('gl'))
  octopick_gl = library('octopick-gl',
    'batch.c', 'cache.c', 'cast_layer.c', 'crop.c', 'draw_list.c', 'drawers.c', 'functions.c', 'image.c',
    'layout.c', 'manager.c', 'pass.c', 'picker.c', 'process.c', 'queue.c', 'ray_picks.c', 'resolve.c',
    'resolve_sample.c', 'shaders.c', 'state.c', 'submit.c',
    private_base_sources, private_geometry_sources,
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
