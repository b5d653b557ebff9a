#!/usr/bin/env bash
#SBATCH --job-name=levelsmith-shard
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@30
#
# One task of an array that `slurm` submits. Shortly before its time limit it commits, and requeues itself.
set -uo pipefail
program=$1 shard=$2 folder=$3 index=$(($4 + SLURM_ARRAY_TASK_ID)) shards=$5
shift 5

LEVELSMITH=$program SHARD_THREADS=${SLURM_CPUS_PER_TASK:-1} "$shard" "$folder" "$index" "$shards" "$@" &
worker=$!
trap 'kill -TERM "$worker"; wait "$worker"; scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"; exit 130' USR1
trap 'wait "$worker"; exit 130' TERM
wait "$worker" && touch "$folder/shard-$index-of-$shards.done"
