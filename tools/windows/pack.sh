#!/usr/bin/env bash
# Makes the zip and the installer from the gathered folder, and the archive of the libraries' sources.
# shellcheck source=tools/windows/common.sh
. "$(dirname "$0")/common.sh"

cd "$build"
rm -f Stagewright-*.{zip,exe,tar}
zip -q -r -X "$name-windows.zip" "$name"

# The uninstaller names each file, as the folder may also hold files of the user's own.
find "$name" -depth -mindepth 1 \( -type d -printf 'RMDir' -o -printf 'Delete' \) \
  -printf " \"\$INSTDIR/%P\"\n" | tr / "\\\\" >removals.nsh
makensis -V2 -WX -NOCD -DNAME="$name" -DVERSION="$version" "$here/installer.nsi"

cut -d ' ' -f 2 "$cache/sources.list" |
  tar -cf "$name-windows-sources.tar" --owner 0 --group 0 --transform "s,^,$name-windows-sources/," \
    -C "$root" dev meson.build tools/windows -C "$cache" -T -
du -h "$build/$name"-*
