#!/usr/bin/env bash
# `write FILE...` formats C sources, and `check FILE...` shows how they differ from that.
#
# gettext's macros take no space before their bracket. clang-format 14 can be told so, but then
# misindents whatever follows them, so the space is taken out afterwards.
set -euo pipefail

action=$1 status=0
shift
for file in "$@"; do
  formatted=$(clang-format "$file" | sed -E 's/\b(_|N_|C_|NC_) \(/\1(/g')
  if [[ $action == check ]]; then
    diff -u "$file" - <<<"$formatted" || status=1
  elif ! cmp -s "$file" - <<<"$formatted"; then
    printf '%s\n' "$formatted" >"$file"
  fi
done
exit $status
