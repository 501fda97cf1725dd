io_sources += files(
  'calibration-file.c',
  'draft.c',
  'find-files.c',
  'sheet-file.c',
  'stage-file.c',
  'stage-save.c',
  'text-file.c',
)
