unit_tests += [
  'text/document',
  'text/edits',
]
