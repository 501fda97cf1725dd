# Widgets reach the model, and never io.
widget_libraries = [
  dependency('gtk+-3.0', version: '>= 3.24', include_type: 'system'),
  dependency('gtksourceview-4', include_type: 'system'),
  model,
]
widget_sources = []

subdir('common')
subdir('calibrator')
subdir('stage')

widgets = declare_dependency(
  link_with: static_library('widgets', widget_sources, dependencies: widget_libraries),
  dependencies: widget_libraries,
)
