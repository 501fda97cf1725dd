io_sources += files(
  'file-version.c',
  'file-watch.c',
  'file.c',
  'path.c',
  'replacement.c',
  'system.c',
)
