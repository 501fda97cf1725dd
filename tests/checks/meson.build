unit_tests += [
  'checks/rules',
]
