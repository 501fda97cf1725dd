unit_tests += [
  'text/document',
  'text/edits',
  'text/end-mark',
]
