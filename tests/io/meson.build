unit_tests += [
  'io/calibration-files',
  'io/encodings',
  'io/paths',
  'io/saving',
]
