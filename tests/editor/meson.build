unit_tests += [
  'editor/editor',
]
