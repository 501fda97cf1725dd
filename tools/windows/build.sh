#!/usr/bin/env bash
# usage: build.sh [MESON-OPTION...]
# Compiles Stagewright in build-windows/, against the libraries in the cache.
# shellcheck source=tools/windows/common.sh
. "$(dirname "$0")/common.sh"

werror=false
[[ -z ${CI:-} ]] || werror=true
[[ -f $build/build.ninja ]] ||
  meson setup "$build" "$root" --cross-file "$cache/cross.ini" --cross-file "$here/wine.ini" \
    --prefix / --bindir bin --datadir share -Dwerror=$werror
(($# == 0)) || meson configure "$build" "$@"
ninja -C "$build"
