unit_tests += [
  'editor/editor',
  'editor/gestures',
  'editor/large-sprites',
  'editor/layers',
  'editor/search',
  'editor/task',
]
