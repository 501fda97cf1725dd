command_tests += [
  'commands/calibration',
  'commands/check',
  'commands/holes',
  'commands/keys',
  'commands/sprites',
]
