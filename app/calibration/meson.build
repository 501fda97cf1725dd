app_sources += files(
  'calibration-page.c',
  'companions.c',
  'export.c',
)
