io_sources += files(
  'apng.c',
  'gif-read.c',
  'gif-write.c',
  'pcx.c',
  'png-filters.c',
  'png-pixels.c',
  'png.c',
)
