# shellcheck shell=bash
# Installing packages and building, for the scripts that source this. Nothing here reads stdin or writes stdout.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

say() { echo "levelsmith: $*" >&2; }
die() {
  say "$@"
  exit 3
}
have() { command -v "$1" >/dev/null; }

# The packages of some lists in scripts/packages/.
packages_for() {
  local list
  for list; do cat "$root/scripts/packages/$list.txt"; done
}

missing_packages() {
  local package
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || echo "$package"
  done
}

# Where it cannot install, it names the packages and goes on, as they may be there by other means.
install_packages() {
  if ! have apt-get || ! have dpkg-query; then
    say "there is no apt here; this needs your system's equivalents of these Debian packages: $*"
    return
  fi
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  if (($(id -u) != 0)); then as_root=(sudo); fi
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  if have "${apt[0]}"; then
    say "installing ${missing[*]}"
    # One unreachable source need not stop the install.
    "${apt[@]}" update || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" && return
  fi
  say "could not install what is missing; as root, run: apt-get install ${missing[*]}"
} </dev/null >&2

install_node() {
  have npm || install_packages nodejs npm
  (
    cd "$root" && flock 8
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
  ) 8<"$root/package-lock.json"
} </dev/null >&2

install_browser() {
  [[ -n ${CHROMIUM:-} ]] || have chromium || have chromium-browser || have google-chrome || install_packages chromium
  [[ -n ${FIREFOX:-} ]] || have firefox-esr || have firefox || install_packages firefox-esr
}

# One compiler a core, or fewer where memory is short.
build_jobs() {
  local cores by_memory
  cores=$(nproc)
  by_memory=$(awk '/^MemAvailable/ { print int($2 / 2000000) }' /proc/meminfo 2>/dev/null) || true
  by_memory=${by_memory:-$cores}
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((by_memory < 1 ? 1 : by_memory < cores ? by_memory : cores))}"
}

# Runs a command once no other script of this checkout is installing or building.
exclusively() {
  mkdir -p "$root/build"
  (
    flock -n 9 || { say "waiting for another build" && flock 9; }
    "$@" 9>&-
  ) 9>"$root/build/.lock"
}

# configure PRESET [CMAKE OPTION...]
configure() {
  local cache=$root/build/$1/CMakeCache.txt
  # CMake refuses a cache that was made before the checkout moved.
  if [[ -f $cache ]] && ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$cache"; then rm "$cache"; fi
  if (($# == 1)) && [[ -f $cache && $root/build/$1/build.ninja -nt $root/CMakePresets.json ]]; then return; fi
  (cd "$root" && cmake --log-level=WARNING --preset "$@") || die "could not configure the build; see above"
} </dev/null >&2

# build PRESET [TARGET...]
build() {
  cmake --build "$root/build/$1" --parallel "$(build_jobs)" -- "${@:2}" || die "the build failed; see above"
} </dev/null >&2
