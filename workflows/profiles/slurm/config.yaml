# `assay run --profile slurm`. To choose a partition or an account, copy this folder, edit it, and
# give the copy to `--profile`. Each case's threads, memory and time come from its forecast.
executor: slurm
jobs: 100
# Slurm then charges your default account.
slurm-no-account: true
# By this name `assay` finds the jobs of an interrupted run, to cancel them.
slurm-jobname-prefix: assay
slurm-init-seconds-before-status-checks: 5
# A job that Slurm ends for its memory or time is tried once more, with twice as much.
retries: 1
latency-wait: 60
# default-resources:
#   slurm_partition: compute
#   slurm_account: my-project
#   constraint: zen4
