unit_tests += [
  'docs/keys',
]
