window_tests += [
  'window/files',
  'window/layers',
  'window/recovery',
  'window/run-in-game',
  'window/calibrator',
  'window/camera',
  'window/source',
  'window/source-buffer',
  'window/sprites',
  'window/engines',
  'window/stage',
  'window/stress',
]
