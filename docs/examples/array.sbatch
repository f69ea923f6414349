#!/bin/bash
#SBATCH --job-name=roomwright
#SBATCH --array=1-4
#SBATCH --output=roomwright-%A-%a.log

# The count is written out, since Slurm's own changes when only some tasks are submitted again.
exec roomwright reconstruct --share "$SLURM_ARRAY_TASK_ID/4" "$@"
