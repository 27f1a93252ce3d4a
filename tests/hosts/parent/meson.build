# A parent project that sets every flag that would spoil Octopick's arithmetic.
project('parent', 'c')

flags = [
  '-Ofast', '-ffast-math', '-funsafe-math-optimizations', '-ffinite-math-only', '-ffp-contract=fast', '-march=native',
]
add_global_arguments(flags, language: 'c')
# Linked with these, each test program turns on flush-to-zero, as this project's own programs would.
add_global_link_arguments(flags, language: 'c')

subproject('octopick')
