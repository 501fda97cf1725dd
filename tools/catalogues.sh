#!/usr/bin/env bash
# `update` merges the sources' strings into the catalogues in po/; `check` fails unless every
# catalogue translates them all, with the right placeholders.
set -euo pipefail
cd "$(dirname "$0")/.."

template=$(mktemp)
trap 'rm -f "$template"' EXIT

git ls-files --cached --others --exclude-standard -- {app,io,model,widgets}/'*.[ch]' 'data/*.ui' 'data/org.*.in' |
  xgettext --files-from=- --output="$template" --from-code=UTF-8 --add-location=file \
    --add-comments=Translators --package-name=stagewright \
    --keyword=_ --keyword=N_ --keyword=C_:1c,2 --keyword=NC_:1c,2 \
    --flag=N_:1:pass-c-format --flag=C_:2:pass-c-format --flag=g_strdup_printf:1:c-format \
    --flag=g_string_printf:2:c-format --flag=g_string_append_printf:2:c-format \
    --flag=g_set_error:4:c-format

while read -r language; do
  catalogue=po/$language.po
  if [[ $1 == check ]]; then
    msgfmt --check --output-file=/dev/null "$catalogue"
    msgcmp --no-fuzzy-matching "$catalogue" "$template"
  elif [[ -f $catalogue ]]; then
    msgmerge --quiet --update --backup=none --add-location=file "$catalogue" "$template"
    msgattrib --no-obsolete --output-file="$catalogue" "$catalogue"
  else
    msginit --no-translator --locale="$language.UTF-8" --input="$template" --output-file="$catalogue"
  fi
done <po/LINGUAS
