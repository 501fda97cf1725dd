#!/usr/bin/env bash
# usage: fetch.sh PACKAGE[/RELEASE]
# Downloads a Debian source package into the cache, once, and prints its folder.
# shellcheck source=tools/windows/common.sh
. "$(dirname "$0")/common.sh"

package=$1
[[ $package == */* ]] || package+=/bookworm
folder=$cache/downloads/${package/\//-}
state=$cache/apt

# apt with lists of its own, so that the machine's stay as they are.
private_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" -o Acquire::Retries=3 \
    -o APT::Sandbox::User="$(id -un)" "$@" >&2
}

update_lists() {
  local archive
  [[ -z $(find "$state/updated" -mmin -60 2>/dev/null) ]] || return 0
  # shellcheck disable=SC2016
  archive=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  if [[ -z $archive ]]; then
    echo "apt knows no Debian archive. Run apt-get update, and try again." >&2
    exit 1
  fi
  mkdir -p "$state/lists/partial"
  printf 'deb-src %s %s main\n' "$archive" bookworm "$archive" trixie >"$state/sources.list"
  private_apt update
  touch "$state/updated"
}

if [[ ! -d $folder ]]; then
  update_lists
  rm -rf "$folder.part"
  mkdir -p "$folder.part"
  cd "$folder.part"
  if ! private_apt source --download-only "$package"; then
    echo "Warning: the archive lacks Debian's patches for $package. It is built without them." >&2
    rm -f ./*.dsc
    # Fails unless the upstream tarball came.
    tar -tf ./*.orig.tar.* >/dev/null
  fi
  mv "$folder.part" "$folder"
fi
echo "$folder"
