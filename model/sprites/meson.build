model_sources += files(
  'artwork.c',
  'bank.c',
  'bitmap.c',
  'changes.c',
  'error.c',
  'limits.c',
  'palette.c',
  'picture.c',
  'reduce.c',
  'thumbnail.c',
  'version.c',
)
