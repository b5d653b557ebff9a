#!/usr/bin/env bash
#SBATCH --job-name=levelsmith-merge
#SBATCH --requeue
#SBATCH --open-mode=append
#
#   merge.sbatch PROGRAM DATABASE SHARD-FILE...
set -euo pipefail

for shard in "${@:3}"; do
  [[ -e ${shard%.db}.done ]] || {
    echo "$shard is unfinished, so nothing was merged; see its log, and submit the same command again" >&2
    exit 1
  }
done
exec "$1" merge "${@:3}" --db "$2"
