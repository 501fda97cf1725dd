io_sources += files(
  'autosave.c',
  'calibration-file.c',
  'calibration-paths.c',
  'draft.c',
  'find-files.c',
  'open-calibration.c',
  'open-file.c',
  'open-stage.c',
  'save.c',
  'sharers.c',
  'stage-file.c',
  'text-file.c',
)
