io_sources = files(
  'file.c',
  'stage-file.c',
  'text-file.c',
)

io_libraries = [
  model,
  dependency('uchardet', include_type: 'system'),
]

io = declare_dependency(
  link_with: static_library('io', io_sources, dependencies: io_libraries),
  dependencies: io_libraries,
)
