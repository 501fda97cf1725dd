unit_tests += [
  'editor/editor',
  'editor/gestures',
  'editor/layers',
  'editor/task',
]
