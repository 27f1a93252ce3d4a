# Tests and benchmarks load models too.
subdir('model')
if not build_demos
  subdir_done()
endif
