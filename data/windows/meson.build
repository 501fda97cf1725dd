# No library of the Windows build reads SVG, so the program's icon becomes PNGs.
rsvg_convert = find_program('rsvg-convert')
icons = []
foreach size : ['16', '24', '32', '48', '64', '256']
  icons += custom_target(
    input: '../icons' / application_id + '.svg',
    output: 'icon-' + size + '.png',
    command: [rsvg_convert, '--width', size, '--height', size, '--output', '@OUTPUT@', '@INPUT@'],
  )
endforeach

ico = custom_target(
  input: icons,
  output: 'stagewright.ico',
  command: [find_program('icotool'), '--create', '--output', '@OUTPUT@', '@INPUT@'],
)

windows_resources = import('windows').compile_resources(
  configure_file(
    input: 'stagewright.rc.in',
    output: 'stagewright.rc',
    configuration: {
      'VERSION': meson.project_version(),
      'NUMBERS': meson.project_version().replace('.', ',') + ',0',
    },
  ),
  depends: ico,
  depend_files: 'stagewright.manifest',
  include_directories: include_directories('.'),
)
