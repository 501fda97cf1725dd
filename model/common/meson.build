model_sources += files(
  'advice.c',
  'arithmetic.c',
  'check.c',
  'clock.c',
  'file-name.c',
  'form.c',
  'problem-list.c',
  'problem.c',
  'search.c',
  'spelling.c',
  'task.c',
  'viewport.c',
)
