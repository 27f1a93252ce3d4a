# Without cmocka its programs drop out, and the benchmarks and the fuzzer remain.
cmocka = dependency('cmocka', include_type: 'system', required: get_option('tests'), disabler: true)

subdir('support')
subdir('core')
subdir('queries')
subdir('interaction')
subdir('sdl')
subdir('gpu')
subdir('trust')
subdir('examples')
subdir('demos')
subdir('install')
subdir('bench')
