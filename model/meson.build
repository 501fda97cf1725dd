# No GTK and no file access: only these libraries are in reach.
model_libraries = [cairo, gio, libm]
model_sources = []

subdir('calibration')
subdir('checks')
subdir('render')
subdir('editor')
subdir('guides')
subdir('source')
subdir('sprites')
subdir('stage')
subdir('text')
subdir('timeline')

model = declare_dependency(
  link_with: static_library('model', model_sources,
    include_directories: root,
    dependencies: model_libraries,
  ),
  include_directories: root,
  dependencies: model_libraries,
)
