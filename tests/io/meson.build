unit_tests += [
  'io/calibration-files',
  'io/paths',
]
