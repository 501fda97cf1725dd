# `./dev translate` extracts the strings, so there is no list of source files to keep up.
catalogues = i18n.gettext(meson.project_name())[0]
