io_sources += files(
  'file-watch.c',
  'file.c',
  'path.c',
  'replacement.c',
  'system.c',
)
