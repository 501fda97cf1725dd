command_sources = files(
  'command.c',
  'commands.c',
  'dump-stage.c',
  'dump.c',
  'edit-file.c',
  'get.c',
  'json.c',
  'set.c',
  'sprites.c',
  'unset.c',
)
