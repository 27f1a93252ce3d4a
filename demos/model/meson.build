# As a target, this header also makes whatever loads models wait for the reader.
reader_path = custom_target('reader-path',
  output: 'reader_path.h',
  command: ['echo', '#define READER_PATH "@0@"'.format(reader.full_path())],
  capture: true,
  depends: reader,
)
model_dep = declare_dependency(
  link_with: static_library('model',
    'child.c', 'keyframes.c', 'loader.c', 'meshes.c', 'model.c', 'objects.c', 'rig.c', reader_path,
    c_args: posix_args,
    dependencies: [octopick_dep, asset_dep, cglm, plain_text_dep],
  ),
  dependencies: [octopick_dep, libm, plain_text_dep],
)

# Where packages keep their data on this machine.
fs = import('fs')
data_folders = [get_option('prefix') / get_option('datadir'), '/usr/share', '/usr/local/share', '/opt/homebrew/share']

# model_files_dep defines ASSIMP_MODELS and GLMARK2_MODELS as the folders of two packages. A folder that is missing
# keeps its usual name, so a test that needs it fails and names the file.
model_folder_args = []
foreach macro, package : {
  'ASSIMP_MODELS': ['assimp-testmodels', 'assimp/models'],
  'GLMARK2_MODELS': ['glmark2-data', 'glmark2/models'],
}
  folder = '/usr/share' / package[1]
  foreach data_folder : data_folders
    if not fs.is_dir(folder) and fs.is_dir(data_folder / package[1])
      folder = data_folder / package[1]
    endif
  endforeach
  if build_tests and assimp.found() and not fs.is_dir(folder)
    warning('Tests that load models will fail until the package @0@ is installed.'.format(package[0]))
  endif
  model_folder_args += '-D@0@="@1@"'.format(macro, folder)
endforeach
model_files_dep = declare_dependency(compile_args: model_folder_args)
