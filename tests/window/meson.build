window_tests += [
  'window/run-in-game',
  'window/calibrator',
  'window/source',
  'window/source-buffer',
  'window/stage',
]
