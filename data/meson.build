resources = gnome.compile_resources('resources', 'stagewright.gresource.xml', c_name: 'sw')

# Compiled here too, so that the program runs from the build folder.
settings_schema = files(application_id + '.gschema.xml')
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: settings_schema)
install_data(settings_schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')

datadir = get_option('datadir')
install_subdir('examples', install_dir: datadir / 'stagewright')

manual = custom_target('manual',
  output: 'manual',
  depfile: 'manual.d',
  command: [files('../tools/manual.py'), find_program('cmark-gfm', native: true),
            meson.project_source_root(), '@OUTPUT@', '@DEPFILE@'],
  install: true,
  install_dir: datadir / 'stagewright',
)

subdir('language-specs')

if host_machine.system() == 'windows'
  subdir('windows')
  subdir_done()
endif

foreach name, where : {
  '.desktop': [application_id + '.desktop', 'applications', 'desktop'],
  '.metainfo.xml': [application_id + '.metainfo.xml', 'metainfo', 'xml'],
  '.mime.xml': [application_id + '.xml', 'mime/packages', 'xml'],
}
  i18n.merge_file(
    input: application_id + name + '.in',
    output: where[0],
    type: where[2],
    po_dir: '../po',
    install: true,
    install_dir: datadir / where[1],
  )
endforeach

install_subdir('../docs', strip_directory: true, install_dir: datadir / 'doc/stagewright')
install_data('icons' / application_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('stagewright.bash', rename: 'stagewright', install_dir: datadir / 'bash-completion/completions')
install_man('stagewright.1')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
