widget_sources += files(
  'artwork-list.c',
  'sprite-canvas.c',
  'sprite-cells.c',
  'sprite-change.c',
  'sprite-editor.c',
  'sprite-list.c',
  'sprites-tab.c',
)
