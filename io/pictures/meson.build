io_sources += files(
  'gif-read.c',
  'gif-write.c',
  'pcx.c',
  'png.c',
)
