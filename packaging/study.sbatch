#!/usr/bin/env bash
# Runs a study of Throng as a Slurm job array. Submit the shares, and then the same script once to merge them:
#
#   shares=$(sbatch --parsable --array=1-32 study.sbatch sweep hall.json --positions 48 --runs 200 --out out/hall)
#   sbatch --dependency=afterany:$shares study.sbatch sweep hall.json --positions 48 --runs 200 --out out/hall
#
# All nodes need `throng` on the path, or in the variable THRONG, and must see the same output folder.
#SBATCH --job-name=throng
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

flags=(--threads "${SLURM_CPUS_PER_TASK:-1}")
[[ -n ${SLURM_ARRAY_TASK_ID:-} ]] || flags+=(--merge)
exec "${THRONG:-throng}" "$@" "${flags[@]}"
