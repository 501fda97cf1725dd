widget_sources += files(
  'camera-map.c',
  'layer-cells.c',
  'layer-list.c',
  'placeholders.c',
  'select-tool.c',
  'stage-canvas.c',
  'stage-panes.c',
  'stage-status.c',
  'transport.c',
)
