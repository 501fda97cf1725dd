model_sources += files(
  'advice.c',
  'calibration-format.c',
  'changes.c',
  'glyphs.c',
  'stage-format.c',
  'typing.c',
)
