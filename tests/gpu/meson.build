foreach topic : ['id_buffer', 'texel']
  test(topic, executable(topic, topic + '.c', dependencies: support_dep), suite: 'gpu')
endforeach

# The tests link OpenGL to set and inspect its state. The picker still gets every function from SDL.
opengl = dependency('gl', required: false, disabler: true)
rig_dependencies = [support_dep, oracle_dep, octopick_gl_dep, sdl2, opengl]
rig_dep = declare_dependency(
  link_with: static_library('rig', 'agreement.c', 'faults.c', 'rig.c', 'wave.c', dependencies: rig_dependencies),
  dependencies: rig_dependencies,
)

# Mesa is held to the oldest versions that the picker takes. One context lacks clip control, so depth runs both ways.
contexts = {
  'gl3.3': {'TEST_CONTEXT': 'gl', 'MESA_GL_VERSION_OVERRIDE': '3.3'},
  'es3.0': {'TEST_CONTEXT': 'es', 'MESA_GLES_VERSION_OVERRIDE': '3.0', 'MESA_EXTENSION_OVERRIDE': '-GL_EXT_clip_control'},
}
newest_contexts = {
  'gl': {'TEST_CONTEXT': 'gl'},
  'es': {'TEST_CONTEXT': 'es'},
  'compatibility': {'TEST_CONTEXT': 'compatibility'},
}
headless = {
  'SDL_VIDEODRIVER': 'offscreen',
  'LIBGL_ALWAYS_SOFTWARE': '1',
  'MESA_SHADER_CACHE_DIR': meson.current_build_dir() / 'shader-cache',
}

foreach topic : [
  'appearance', 'batches', 'cameras', 'drawers', 'engine', 'failures', 'manager', 'options', 'seeded', 'shapes',
  'solids', 'state',
]
  program = executable(topic, topic + '.c', dependencies: [rig_dep] + (topic == 'engine' ? [model_dep, model_files_dep] : []))
  foreach name, context : contexts + (topic == 'state' ? newest_contexts : {})
    test('gpu-@0@-@1@'.format(topic, name), program, suite: 'gpu', env: headless + context, timeout: 120)
  endforeach
endforeach
