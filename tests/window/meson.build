window_tests += [
  'window/stage',
]
