command_tests += [
  'commands/keys',
]
