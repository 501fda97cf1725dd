# `./dev translate` extracts the strings, so there is no list of source files to keep up. Reading
# LINGUAS here makes Meson notice a new language.
catalogues = i18n.gettext(meson.project_name(), languages: import('fs').read('LINGUAS').split())[0]
