command_tests += [
  'commands/calibration',
  'commands/check',
  'commands/encodings',
  'commands/holes',
  'commands/keys',
  'commands/engines',
  'commands/names',
  'commands/outputs',
  'commands/sprites',
]
