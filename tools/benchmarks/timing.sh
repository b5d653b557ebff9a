# shellcheck shell=bash
# What the benchmark scripts share. They run in a temporary folder.

# shellcheck source=scripts/setup.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../scripts/setup.sh"

install_packages hyperfine sqlite3 time
bin=$(realpath -m "${BIN:-$root/build/release/bin}")
levelsmith=$bin/levelsmith
[[ -x $levelsmith ]] || die "run scripts/test release first, which builds the program and the benchmarks"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The least wall time, in seconds, of some runs of a shell command: seconds RUNS COMMAND
seconds() {
  (cd "$work" && hyperfine --style=none --runs="$1" --export-csv=times.csv "$2" 2>/dev/null) || die "failed: $2"
  awk -F, 'NR == 2 { print $(NF - 1) }' "$work/times.csv"
}

# Runs a command once, and prints its wall seconds, processor seconds and peak MiB. What it printed is in $work/out and
# $work/err. Falling short of a count, a budget or a `timeout` is a result here.
cost() {
  command time --quiet --output="$work/cost" --format='%e %U %S %M' "$@" </dev/null >"$work/out" 2>"$work/err" ||
    (($? == 1 || $? == 124)) || die "failed: $*: $(tail -1 "$work/err")"
  awk '{ print $1, $2 + $3, $4 / 1024 }' "$work/cost"
}

# Prints the head of a Markdown table.
heading() {
  printf '\n|'
  printf ' %s |' "$@"
  printf '\n|'
  printf ' --- |%.0s' "$@"
  printf '\n'
}
