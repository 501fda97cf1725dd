window_tests += [
  'window/run-in-game',
  'window/stage',
]
