tests_include = include_directories('..')

# Seeded random numbers need no test framework, so the benchmarks and the fuzzer share them. Since every test depends
# on this, it also keeps the tests' own arithmetic strict.
random_dep = declare_dependency(
  link_with: static_library('random', 'random.c', c_args: strict_math_args, include_directories: tests_include),
  compile_args: strict_math_args,
  include_directories: tests_include,
  dependencies: libm,
)

support_dep = declare_dependency(
  link_with: static_library('support', 'check.c', 'counting_allocator.c', 'stage.c',
    dependencies: [octopick_dep, cmocka, random_dep],
  ),
  dependencies: [octopick_dep, cmocka, random_dep],
)

# Random scenes, and the double-precision oracle that judges picks in them. These need no test framework either.
oracle_dep = declare_dependency(
  link_with: static_library('oracle',
    'oracle.c', 'oracle_crossing.c', 'oracle_distance.c', 'oracle_object.c', 'oracle_solid.c', 'random_queries.c', 'random_scene.c',
    'random_skin.c', 'test_shapes.c',
    dependencies: [octopick_dep, random_dep],
  ),
  dependencies: [octopick_dep, random_dep],
)

picks_dep = declare_dependency(
  link_with: static_library('picks', 'picks.c', dependencies: [support_dep, oracle_dep]),
  dependencies: [support_dep, oracle_dep],
)
