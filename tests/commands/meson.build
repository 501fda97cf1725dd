command_tests += [
  'commands/calibration',
  'commands/keys',
  'commands/sprites',
]
