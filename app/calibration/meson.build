app_sources += files(
  'calibration-page.c',
  'export.c',
)
