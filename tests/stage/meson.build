unit_tests += [
  'stage/read',
]
