test('scripts', find_program('python3'), args: ['-B', files('test_scripts.py')],
  protocol: 'tap',
  suite: 'scripts',
  timeout: 120,
)
