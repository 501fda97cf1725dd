#!/usr/bin/env bash
# usage: build.sh [MESON-OPTION...]
# Compiles Stagewright in build-windows/, against the libraries in the cache.
# shellcheck source=tools/windows/common.sh
. "$(dirname "$0")/common.sh"

werror=false
[[ -z ${CI:-} ]] || werror=true
if [[ ! -f $build/build.ninja ]]; then
  mkdir -p "$build"
  sed "s|@PREFIX@|$prefix|" "$here/cross.ini" >"$build/cross.ini"
  sed "s|@HERE@|$here|" "$here/wine.ini" >"$build/wine.ini"
  meson setup "$build" "$root" --cross-file "$build/cross.ini" --cross-file "$build/wine.ini" \
    --prefix / --bindir bin --datadir share -Dwerror=$werror
fi
(($# == 0)) || meson configure "$build" "$@"
ninja -C "$build"
