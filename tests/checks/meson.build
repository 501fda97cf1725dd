unit_tests += [
  'checks/fixes',
  'checks/holes',
  'checks/rules',
]
