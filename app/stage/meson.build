app_sources += files(
  'export.c',
  'game-dialog.c',
  'run-in-game.c',
  'new-stage-dialog.c',
  'package-dialog.c',
  'picture-source.c',
  'sprite-export.c',
  'sprite-file.c',
  'sprite-import.c',
  'stage-page.c',
)
