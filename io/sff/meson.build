io_sources += files(
  'codecs.c',
  'read.c',
  'relocation.c',
  'source.c',
  'write-1.c',
  'write-2.c',
  'write.c',
  'writer.c',
)
