unit_tests += [
  'checks/holes',
  'checks/rules',
]
