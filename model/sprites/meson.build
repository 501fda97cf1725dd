model_sources += files(
  'bank.c',
  'bitmap.c',
  'palette.c',
)
