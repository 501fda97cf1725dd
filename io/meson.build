io_sources = files(
  'file.c',
  'pcx.c',
  'png.c',
  'sff-codecs.c',
  'sff-read.c',
  'stage-file.c',
  'text-file.c',
)

io_libraries = [
  model,
  dependency('libpng', include_type: 'system'),
  dependency('uchardet', include_type: 'system'),
]

io = declare_dependency(
  link_with: static_library('io', io_sources,
    dependencies: io_libraries,
    implicit_include_directories: false, # or our png.h would hide libpng's
  ),
  dependencies: io_libraries,
)
