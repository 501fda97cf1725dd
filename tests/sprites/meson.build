unit_tests += [
  'sprites/edits',
  'sprites/pictures',
  'sprites/saving',
  'sprites/sff',
]
