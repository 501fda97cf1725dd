resources = gnome.compile_resources('resources', 'stagewright.gresource.xml', c_name: 'sw')

# Compiled here too, so that the program runs from the build folder.
settings_schema = files(application_id + '.gschema.xml')
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: settings_schema)
install_data(settings_schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
