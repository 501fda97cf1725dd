window_tests += [
  'window/run-in-game',
  'window/calibrator',
  'window/stage',
]
