model_sources += files(
  'action.c',
  'edit.c',
  'engine.c',
  'read-ikemen.c',
  'read-mugen.c',
  'schema-controller.c',
  'schema-layer.c',
  'schema-settings.c',
  'schema.c',
  'stage.c',
)
