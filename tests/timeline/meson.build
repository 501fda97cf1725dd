unit_tests += [
  'timeline/actions',
  'timeline/controllers',
  'timeline/keyframes',
  'timeline/rows',
]
