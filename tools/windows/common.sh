# shellcheck shell=bash disable=SC2034
# The places and names that the scripts of the Windows build share.
set -euo pipefail

# These are meant for the compiler of this machine.
unset CC CXX CC_LD CXX_LD CFLAGS CXXFLAGS CPPFLAGS LDFLAGS PKG_CONFIG_PATH

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
here=$root/tools/windows
build=$root/build-windows
cache=${XDG_CACHE_HOME:-$HOME/.cache}/stagewright/windows
prefix=$cache/prefix
host=x86_64-w64-mingw32
# Where the DLLs are: ours, and those that come with the compiler.
dll_folders=("$prefix/bin" "/usr/$host/lib" "$(dirname "$($host-gcc -print-libgcc-file-name)")")
version=$(sed -n "s/^  version: '\(.*\)',/\1/p" "$root/meson.build")
name=Stagewright-$version
