model_sources += files(
  'bank.c',
  'bitmap.c',
  'error.c',
  'limits.c',
  'palette.c',
  'thumbnail.c',
)
