unit_tests += [
  'sprites/edits',
  'sprites/pictures',
  'sprites/png',
  'sprites/sff',
  'sprites/storage',
]
