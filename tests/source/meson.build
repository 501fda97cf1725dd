unit_tests += [
  'source/model',
]
