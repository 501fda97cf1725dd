unit_tests += [
  'io/paths',
]
