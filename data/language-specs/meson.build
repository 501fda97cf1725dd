# GtkSourceView 4 reads these only from a folder, never from a resource. They are copied so that the
# program runs from the build folder.
language_specs = []
foreach spec : [
  'stagewright-calibration.lang',
  'stagewright-dark.xml',
  'stagewright-light.xml',
  'stagewright-stage.lang',
]
  language_specs += import('fs').copyfile(spec,
    install: true,
    install_dir: get_option('datadir') / 'stagewright' / 'language-specs',
  )
endforeach
