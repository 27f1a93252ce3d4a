# Each shader becomes a macro of shaders.h that lists its lines, since C limits the length of one string.
shaders = configuration_data()
foreach name : ['backdrop', 'blur', 'compose', 'glow', 'ids', 'instance', 'light', 'line', 'occlusion', 'overlay',
                'prelude', 'screen', 'silhouette', 'surface']
  lines = fs.read('shaders' / name + '.glsl').replace('"', '\\"').split('\n')
  shaders.set('SHADER_' + name.to_upper(), '"' + '\\n", "'.join(lines) + '"')
endforeach
configure_file(output: 'shaders.h', configuration: shaders)

opengl = dependency('gl', include_type: 'system', required: get_option('demos'), disabler: true)
common_needs = [octopick_dep, octopick_sdl2_dep, cglm, opengl, stb_library, plain_text_dep]

common_dep = declare_dependency(
  link_with: static_library('common',
    'basics.c', 'batches.c', 'demo.c', 'font.c', 'frame.c', 'lists.c', 'opengl.c', 'options.c', 'orbit.c',
    'overlay.c', 'parts.c', 'renderer.c', 'scenery.c', 'targets.c', 'tour.c', 'widgets.c', 'window.c',
    c_args: '-DDEMO_ASSETS="@0@"'.format(meson.current_source_dir() / 'assets'),
    dependencies: common_needs,
  ),
  dependencies: common_needs,
)
