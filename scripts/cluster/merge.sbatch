#!/usr/bin/env bash
#SBATCH --job-name=levelsmith-merge
#SBATCH --requeue
#SBATCH --open-mode=append
exec "$LEVELSMITH" merge "$@"
