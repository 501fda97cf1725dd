#!/usr/bin/env bash
# Unpacks the package from `./dev package` under another prefix, validates its desktop files, and
# runs the main job from there.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
"$root/dev" need appstream desktop-file-utils shared-mime-info mandoc libglib2.0-bin xvfb xdotool

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
dpkg-deb --extract "$root"/build-package/*.deb .
mv usr "any prefix"
share="$scratch/any prefix/share"
export HOME=$scratch PATH="$scratch/any prefix/bin:$PATH" LC_ALL=C.UTF-8

desktop-file-validate "$share"/applications/*.desktop
appstreamcli validate --no-net "$share"/metainfo/*.xml
xmllint --noout "$share"/icons/hicolor/scalable/apps/*.svg
gzip -dc "$share/man/man1/stagewright.1.gz" >manual.1
mandoc -Tlint -Wwarning manual.1
glib-compile-schemas --strict "$share/glib-2.0/schemas"
grep -q '<h1 id="the-window">' "$share/stagewright/manual/window.html"

cp "$share"/stagewright/examples/* .
export XDG_DATA_DIRS=$share:/usr/share
update-mime-database "$share/mime"
gio info -a standard::content-type harbour.def | grep text/x-mugen-stage
gio info -a standard::content-type pip.ini | grep text/x-player-calibration

complete_words() {
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  _stagewright stagewright
  printf '%s\n' "${COMPREPLY[@]}"
}
# shellcheck source=/dev/null
source "$share/bash-completion/completions/stagewright"
[[ $(complete_words stagewright ren) == render ]]
[[ $(complete_words stagewright render --cam) == --camera ]]
[[ $(complete_words stagewright render --engine = ik) == ikemen ]]
for command in $(complete_words stagewright ''); do
  grep -q "^\.It Cm $command " manual.1 || { echo "The man page lacks $command" >&2 && exit 1; }
done

stagewright render harbour.def -o harbour.png
stagewright check harbour.def pip.ini

exec {server}< <(timeout 90 Xvfb -displayfd 1 -noreset -screen 0 1280x720x24 2>/dev/null)
server_pid=$!
trap 'kill $server_pid; rm -rf "$scratch"' EXIT
read -r display <&"$server"
export DISPLAY=:$display NO_AT_BRIDGE=1 GSETTINGS_BACKEND=memory DBUS_SESSION_BUS_ADDRESS=disabled:
G_DEBUG=fatal-criticals stagewright harbour.def &
xdotool windowfocus "$(xdotool search --sync --onlyvisible --name harbour.def)" sleep 1 \
  key --delay 200 Next Right ctrl+s ctrl+q
wait $!
[[ $(stagewright get harbour.def 'BG Sky' start) == '1, -70' ]]
echo "The installed program works."
