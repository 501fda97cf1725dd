unit_tests += [
  'camera/drag',
  'camera/follow',
]

command_tests += ['camera/showing']
