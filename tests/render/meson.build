unit_tests += [
  'render/compare',
  'render/compositor',
  'render/placement',
  'render/playback',
  'render/rows',
  'render/scenes',
]
command_tests += [
  'render/command',
]
