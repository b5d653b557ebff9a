# shellcheck shell=bash
# What the benchmark scripts that time the whole program share. They run in a temporary folder.

# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../scripts/setup.sh"

levelsmith=$(realpath "${BIN:-$root/build/release/bin}/levelsmith")
[[ -x $levelsmith ]] || die "run scripts/run --version first, which builds the program"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The least wall time, in seconds, of some runs of a shell command: seconds RUNS COMMAND
seconds() {
  (cd "$work" && hyperfine --style=none --runs="$1" --export-csv=times.csv "$2" 2>/dev/null) || die "failed: $2"
  awk -F, 'NR == 2 { print $(NF - 1) }' "$work/times.csv"
}

# Prints the head of a Markdown table.
heading() {
  printf '\n|'
  printf ' %s |' "$@"
  printf '\n|'
  printf ' --- |%.0s' "$@"
  printf '\n'
}
