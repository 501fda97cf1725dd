model_sources += files(
  'benchmark.c',
  'clock.c',
  'coverage.c',
  'form.c',
  'layer-drag.c',
  'outline.c',
  'picking.c',
  'preloader.c',
  'stage-editor.c',
  'stage-form.c',
  'viewport.c',
)
