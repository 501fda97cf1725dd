#!/usr/bin/env bash
# usage: with-wine.sh COMMAND...
# Runs a command with a display and a wine prefix of its own, and then ends all that it started.
# The time limit is WINE_SECONDS (1800).
# shellcheck source=tools/windows/common.sh
. "$(dirname "$0")/common.sh"

export WINEPREFIX=$build/wine WINEDEBUG=${WINEDEBUG:--all} LANG=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
# Where programs in the build folder find their DLLs.
WINEPATH=$(printf 'Z:%s;' "${dll_folders[@]}")
export WINEPATH
# GLib heeds these on Windows too.
unset LC_ALL LANGUAGE XDG_{CONFIG,DATA,STATE}_HOME XDG_DATA_DIRS DBUS_SESSION_BUS_ADDRESS

# Linux starts a heap at a random address, which now and then is one that wine needs. The program
# then fails to start, and the tests start thousands.
fixed_addresses=(setarch --addr-no-randomize)

start_display() {
  local number
  exec 3< <(exec Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1400x900x24 2>/dev/null)
  display_server=$!
  read -r -t 60 number <&3
  exec 3<&-
  export DISPLAY=:$number
}

# wine's services live on, and keep what they inherit: a pipe would never close.
start_wine() {
  mkdir -p "$WINEPREFIX"
  wineserver --persistent
  timeout 300 "${fixed_addresses[@]}" wine wineboot
  timeout 60 "${fixed_addresses[@]}" wine regedit /S "$here/wine.reg"
} </dev/null &>"$build/wine.log"

stop() {
  wineserver --kill || true
  kill "$display_server"
}

start_display
trap stop EXIT
start_wine
timeout --kill-after 10 "${WINE_SECONDS:-1800}" "${fixed_addresses[@]}" "$@" </dev/null
