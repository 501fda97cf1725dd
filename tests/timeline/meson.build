unit_tests += [
  'timeline/actions',
  'timeline/controllers',
  'timeline/keyframes',
  'timeline/rows',
]
window_tests += [
  'timeline/window',
]
