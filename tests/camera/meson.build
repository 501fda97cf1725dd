unit_tests += [
  'camera/drag',
  'camera/follow',
]
