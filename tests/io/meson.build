unit_tests += [
  'io/calibration-files',
  'io/drafts',
  'io/encodings',
  'io/open-stage',
  'io/paths',
  'io/saving',
]
