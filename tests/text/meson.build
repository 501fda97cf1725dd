unit_tests += [
  'text/arithmetic',
  'text/document',
  'text/edits',
  'text/end-mark',
]
