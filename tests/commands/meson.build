command_tests += [
  'commands/calibration',
  'commands/check',
  'commands/encodings',
  'commands/holes',
  'commands/keys',
  'commands/names',
  'commands/outputs',
  'commands/sprites',
]
