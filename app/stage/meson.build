app_sources += files(
  'sprite-file.c',
  'stage-page.c',
)
