# `meson test --setup traps` runs any test with floating-point traps on.
if meson.is_cross_build() or host_machine.system() != 'linux' or host_machine.cpu_family() != 'x86_64'
  subdir_done()
endif

traps = shared_module('traps', 'traps.c', c_args: '-D_GNU_SOURCE', dependencies: cc.find_library('dl', required: false))
add_test_setup('traps', env: {'LD_PRELOAD': traps.full_path()})

test('floating_point', find_program('floating_point.sh'), protocol: 'tap', suite: 'install', timeout: 120)
