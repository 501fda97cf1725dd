unit_tests += [
  'editor/crowds',
  'editor/editor',
  'editor/folders',
  'editor/gestures',
  'editor/large-sprites',
  'editor/layers',
  'editor/search',
  'editor/task',
]
