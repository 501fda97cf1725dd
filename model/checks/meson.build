model_sources += files(
  'problem-list.c',
  'problem.c',
)
