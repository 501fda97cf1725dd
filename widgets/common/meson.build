widget_sources += files(
  'canvas.c',
  'controls.c',
  'form-view.c',
  'key-row.c',
  'notices.c',
  'number-entry.c',
  'paint.c',
  'thumbnails.c',
  'verbs.c',
  'workspace.c',
  'zoom-menu.c',
)
