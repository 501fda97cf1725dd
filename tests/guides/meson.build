unit_tests += [
  'guides/drag',
  'guides/follow',
]
