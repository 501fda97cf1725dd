model_sources += files(
  'advice.c',
  'changes.c',
  'glyphs.c',
  'stage-format.c',
  'typing.c',
)
