subdir('commands')

program = executable('stagewright', 'main.c', command_sources,
  dependencies: [io, json],
  install: true,
)
