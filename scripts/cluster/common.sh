# shellcheck shell=bash
# Takes `SHARDS DATABASE GENERATE-OPTION...` off the arguments of the script that sources this, leaving the options.

if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ || $2 == -* ]]; then
  echo "usage: $0 SHARDS DATABASE GENERATE-OPTION..." >&2
  exit 2
fi
shards=$1
database=$(realpath -m -- "$2")
shift 2

if [[ -z ${LEVELSMITH:-} ]]; then
  checkout=$(dirname "$(readlink -f "$0")")/../..
  if [[ -x $checkout/scripts/run ]]; then
    "$checkout/scripts/run" --version >/dev/null
    LEVELSMITH=$checkout/build/release/bin/levelsmith
  fi
fi
LEVELSMITH=$(command -v "${LEVELSMITH:-levelsmith}") || {
  echo "$0: cannot find the program; set LEVELSMITH to its path" >&2
  exit 2
}
export LEVELSMITH

folder=${database%.db}.shards
mkdir -p "$folder"
shard_files=()
for ((index = 1; index <= shards; ++index)); do shard_files+=("$folder/shard-$index-of-$shards.db"); done
