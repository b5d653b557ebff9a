#!/usr/bin/env bash
#SBATCH --job-name=levelsmith-shard
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@30
#
# One task of the array that `slurm` submits. Shortly before its time limit it commits, and requeues itself.
set -uo pipefail
shard=$1 folder=$2 shards=$3
shift 3

"$shard" "$folder" "$SLURM_ARRAY_TASK_ID" "$shards" --threads "${SLURM_CPUS_PER_TASK:-1}" "$@" &
worker=$!
trap 'kill -TERM "$worker"; wait "$worker"; scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"; exit 130' USR1
trap 'wait "$worker"; exit 130' TERM
wait "$worker" && touch "$folder/shard-$SLURM_ARRAY_TASK_ID-of-$shards.done"
