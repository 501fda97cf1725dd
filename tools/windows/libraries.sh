#!/usr/bin/env bash
# Builds those rows of libraries.table that the cache lacks, and installs them in its prefix.
# shellcheck source=tools/windows/common.sh
. "$(dirname "$0")/common.sh"

jobs=$(nproc)

# with_meson 'FOLDERS LEFT OUT' OPTIONS...
with_meson() {
  local folder
  for folder in $1; do
    sed -i "\|^ *subdir *('$folder')|d" meson.build
  done
  # Debian 13's packages ask for a newer Meson than they need.
  sed -i -E "s/(meson_version *: *'>= *)1\.[0-9.]+/\11.0/" meson.build
  meson setup _build --cross-file "$cache/cross.ini" --prefix "$prefix" --libdir lib --buildtype plain \
    --wrap-mode nodownload -Dc_args="$CPPFLAGS $CFLAGS" -Dcpp_args="$CPPFLAGS $CFLAGS" "${@:2}"
  ninja -C _build -j "$jobs" install
}

# with_cmake OPTIONS...
with_cmake() {
  cmake -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
    -DCMAKE_{C,ASM}_COMPILER=$host-gcc -DCMAKE_CXX_COMPILER=$host-g++ -DCMAKE_RC_COMPILER=$host-windres \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_{INSTALL_PREFIX,PREFIX_PATH}="$prefix" -DCMAKE_INSTALL_LIBDIR:PATH=lib "$@"
  ninja -C _build -j "$jobs" install
}

# with_configure FOLDER 'FOLDERS TO MAKE' OPTIONS...
with_configure() {
  local folder
  cd "$1"
  ./configure --host=$host --prefix="$prefix" --disable-dependency-tracking "${@:3}"
  for folder in $2; do
    make -C "$folder" -j "$jobs"
    make -C "$folder" install
  done
}

# from_files dll|static LIBRARY PKG-CONFIG-NAME 'HEADERS' 'SOURCES'
# shellcheck disable=SC2086
from_files() {
  printf '%s\n' $5 | xargs -P "$jobs" -I {} $host-gcc $CFLAGS -I. -c {} -o {}.o
  if [[ $1 == dll ]]; then
    find . -name '*.o' -exec $host-gcc -shared $LDFLAGS -o "$prefix/bin/lib$2.dll" \
      -Wl,--out-implib,"$prefix/lib/lib$2.dll.a" {} +
  else
    rm -f "$prefix/lib/lib$2.a"
    find . -name '*.o' -exec $host-ar qcs "$prefix/lib/lib$2.a" {} +
  fi
  cp $4 "$prefix/include"
  printf '%s\n' "Name: $3" "Description: $3" "Version: $upstream" "Libs: -L$prefix/lib -l$2" \
    "Cflags: -I$prefix/include" >"$prefix/lib/pkgconfig/$3.pc"
}

# unpack DOWNLOADS FOLDER
unpack() {
  local description=("$1"/*.dsc)
  rm -rf "$2"
  if [[ -f ${description[0]} ]]; then
    dpkg-source --no-check --no-copy -x "${description[0]}" "$2"
  else
    mkdir "$2"
    tar -xf "$1"/*.orig.tar.* -C "$2" --strip-components 1
  fi
  # One time for all, or make takes a patched file for a reason to run autotools.
  find "$2" -exec touch -h -r "$1" {} +
}

# Copies the licences among the unpacked files. There must be one.
keep_licences() {
  rm -rf "$1"
  mkdir -p "$1"
  find -L . -maxdepth 3 -type f -not -path './.pc/*' -not -ipath '*test*' \( -iname 'copying*' \
    -o -iname 'licen[cs]e*' -o -iname copyright -o -name README.ijg -o -path './LICENSES/*' \) \
    -exec cp -L --parents -t "$1" {} +
  [[ -n $(ls "$1") ]]
}

library() {
  local package=${1%/*} downloads upstream log
  downloads=$("$here/fetch.sh" "$1")
  upstream=$(find "$downloads" -name '*.orig.tar.*' | sed -E 's/.*_([0-9.]*[0-9]).*/\1/;q')
  key=$({ echo "$key" "$@" && declare -f "$3" && ls "$downloads"; } | sha256sum)
  echo "$package ${downloads#"$cache/"}" >>"$cache/sources.list"
  [[ $(cat "$prefix/keys/$package" 2>/dev/null) != "$key" ]] || return 0

  echo "Building $package $upstream for Windows" >&2
  log=$cache/logs/$package.log
  rm -f "$prefix/keys/$package"
  (
    trap '(($? == 0)) || { tail -n 40 "$log" && echo "The whole log is $log"; } >&3' EXIT
    unpack "$downloads" "$cache/work"
    cd "$cache/work"
    keep_licences "$prefix/licences/$package"
    export CFLAGS=$2 CXXFLAGS=$2 CPPFLAGS=-I$prefix/include LDFLAGS="-L$prefix/lib -static-libgcc"
    export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
    "${@:3}"
  ) 3>&2 >"$log" 2>&1
  rm -rf "$cache/work"
  echo "$key" >"$prefix/keys/$package"
}

mkdir -p "$cache/logs" "$prefix"/{bin,include,keys,lib/pkgconfig}
# Checkouts share the cache.
exec 9>"$cache/lock"
flock 9
sed "s|@PREFIX@|$prefix|g" "$here/cross.ini" >"$cache/cross.ini"
: >"$cache/sources.list"
key=$($host-gcc --version)
# shellcheck source=tools/windows/libraries.table
. "$here/libraries.table"
