#!/usr/bin/env bash
# Tries the zip and the installer that `./dev windows` made. Run it inside with-wine.sh.
# shellcheck source=tools/windows/common.sh
. "$(dirname "$0")/../../tools/windows/common.sh"

# They must bring all their DLLs.
unset WINEPATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "$0:$LINENO: failed: $BASH_COMMAND" >&2' ERR
set -E

windows() {
  "$here/run.sh" "$@" 2>&1 | tr -d '\r'
}

eventually() {
  for _ in {1..120}; do
    "$@" && return
    sleep 0.5
  done
  return 1
}

check_zip() {
  local language program="$scratch/é Мост 舞台/$name/bin/stagewright-cli.exe"
  (($(stat -c %s "$build/$name-windows.zip") < 20000000))
  unzip -q "$build/$name-windows.zip" -d "$scratch/é Мост 舞台"
  [[ $(windows "$program" --version) == "Stagewright $version" ]]
  while read -r language; do
    LANGUAGE=$language windows "$program" get >"$scratch/translated" || (($? == 2))
    [[ $(<"$scratch/translated") == *'stagewright get'* && $(<"$scratch/translated") != Usage:* ]]
  done <"$root/po/LINGUAS"

  # The acceptance suites and their real files are kept beside the project.
  local accept=$root/../shared/tools/accept
  [[ -e $accept ]] || return 0
  "$root/dev" need python3-numpy python3-pil
  printf '#!/usr/bin/env bash\nexec %q %q "$@"\n' "$here/run.sh" "$program" >"$scratch/stagewright"
  chmod +x "$scratch/stagewright"
  judge() { /usr/bin/python3 "$accept" "$@" --binary "$scratch/stagewright"; }
  # Thousands of commands, each slow to start under wine, so half of them run alongside.
  judge roundtrip corpus/defs/ &
  judge new
  judge real
  judge roundtrip corpus/stages/
  judge roundtrip corpus/calibrations/
  wait $!
}

check_installer() {
  local user
  user=$WINEPREFIX/drive_c/users/$(id -un)
  local folder=$user/AppData/Local/Programs/Stagewright
  local shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Stagewright.lnk"
  local draft=$user/AppData/Local/stagewright/drafts/kept

  windows "$build/$name-windows-setup.exe" /S
  diff -r -x uninstall-stagewright.exe "$build/$name" "$folder"
  [[ -f $shortcut ]]
  [[ $(windows reg query 'HKCU\Software\Classes\.def\OpenWithProgids') == *Stagewright.File* ]]
  [[ $(windows reg query 'HKCU\Software\Classes\Stagewright.File\shell\open\command') == \
    *'\Programs\Stagewright\bin\stagewright.exe" "%1"'* ]]

  # The window opens a file, and nothing is uninstalled from under it.
  cp "$folder"/share/stagewright/examples/harbour.* "$scratch"
  mv "$scratch/harbour.def" "$scratch/港 a.def"
  timeout 300 wine "$folder/bin/stagewright.exe" "Z:$scratch/港 a.def" &>"$scratch/window.log" &
  timeout 120 xdotool search --sync --onlyvisible --name 'a\.def' >/dev/null
  windows "$folder/uninstall-stagewright.exe" /S "_?=$(windows winepath -w "$folder")" || true
  diff -r -x uninstall-stagewright.exe "$build/$name" "$folder"
  windows taskkill /f /im stagewright.exe /im gdbus.exe >/dev/null

  install -D /dev/null "$draft"
  touch "$folder/mine.def"
  windows "$folder/uninstall-stagewright.exe" /S
  eventually is_uninstalled
  [[ $(ls -A "$folder") == mine.def && ! -e $shortcut && -f $draft ]]
  rm -r "$folder" "$draft"
}

is_uninstalled() {
  [[ $(windows reg query 'HKCU\Software\Classes' /s) != *Stagewright* &&
    $(windows reg query 'HKCU\Software\Microsoft\Windows\CurrentVersion' /s) != *'Uninstall\Stagewright'* ]]
}

check_installer
check_zip
echo "The Windows zip and installer work."
