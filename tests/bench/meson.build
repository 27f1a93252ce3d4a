# Embree has no pkg-config file, and its major version is part of its names.
embree = disabler()
foreach version : ['3', '4']
  if get_option('embree').allowed() and cc.has_header('embree@0@/rtcore.h'.format(version))
    embree = declare_dependency(dependencies: cc.find_library('embree' + version), compile_args: '-DEMBREE=' + version)
  endif
endforeach
get_option('embree').require(not is_disabler(embree), error_message: 'Embree 3 or 4 was not found')

executable('bench',
  'builds.c', 'cliff_edits.c', 'cliff_queries.c', 'cliff_stage.c', 'cliffs.c',
  'edits.c', 'main.c', 'manager.c', 'peer.c', 'picks.c', 'plot.c', 'queries.c', 'report.c', 'threads.c',
  'proximity.c', 'regions.c', 'scans.c', 'skins.c', 'storages.c', 'timing.c', 'workloads.c',
  c_args: '-D_POSIX_C_SOURCE=200809L',
  dependencies: [octopick_dep, cglm, embree, model_dep, model_files_dep, random_dep, dependency('threads')],
)
