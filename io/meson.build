io_sources = files(
  'calibration-file.c',
  'draft.c',
  'file-pair.c',
  'file-watch.c',
  'file.c',
  'game.c',
  'gif-read.c',
  'gif-write.c',
  'inside.c',
  'package-zip.c',
  'package.c',
  'pcx.c',
  'picture-file.c',
  'png.c',
  'sff-codecs.c',
  'sff-read.c',
  'sff-write-1.c',
  'sff-write-2.c',
  'sff-write.c',
  'sprite-folder.c',
  'sheet-export.c',
  'sheet-file.c',
  'stage-export.c',
  'stage-file.c',
  'stage-save.c',
  'stage-survey.c',
  'stem.c',
  'text-file.c',
)

io_libraries = [
  model,
  cc.find_library('gif', has_headers: 'gif_lib.h'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('libarchive', include_type: 'system'),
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
