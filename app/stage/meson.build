app_sources += files(
  'game-dialog.c',
  'run-in-game.c',
  'sprite-file.c',
  'stage-page.c',
)
