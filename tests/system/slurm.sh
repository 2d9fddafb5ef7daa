#!/usr/bin/env bash
# Starts a one-node Slurm on loopback, runs a study on it through `assay` and through Snakemake, and
# checks what each job asked for. Needs root, slurmctld, slurmd, slurm-client and munge.
# ASSAY and SNAKEMAKE name the commands (by default the checkout's); SLURM_PORT is the first of two
# free ports.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
assay=${ASSAY:-$checkout/assay}
snakemake=${SNAKEMAKE:-$checkout/.venv/bin/snakemake}
port=${SLURM_PORT:-16817}
scratch=$(mktemp -d)
chmod 755 "$scratch"
daemons=()

clear_up() {
    local status=$?
    [ "$status" = 0 ] || find "$scratch" -name '*.log' -size +0 -exec tail -n 20 {} + >&2
    [ "${#daemons[@]}" = 0 ] || kill "${daemons[@]}" || true
    wait
    rm -rf "$scratch"
}
trap clear_up EXIT

export SLURM_CONF=$scratch/slurm.conf
node=$(hostname -s)
cat >"$SLURM_CONF" <<EOF
ClusterName=loopback
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$scratch/munge.socket
SlurmUser=root
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
MinJobAge=86400
NodeName=$node NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=8192
PartitionName=main Nodes=ALL Default=YES State=UP
EOF

# Snakemake's job step drops SLURM_CONF, which a real cluster does not need.
mkdir "$scratch"/{bin,state,spool,work,plain}
printf '#!/bin/sh\nSLURM_CONF=%s exec %s "$@"\n' "$SLURM_CONF" "$(command -v srun)" >"$scratch/bin/srun"
chmod +x "$scratch/bin/srun"
export PATH=$scratch/bin:$PATH

await() {
    for _ in $(seq 900); do
        if "$@"; then return; fi
        sleep 1
    done
    echo "gave up waiting for: $*" >&2
    return 1
}
node_is_idle() { [ "$(sinfo --noheader --format %t 2>/dev/null)" = idle ]; }

mungekey --create --keyfile "$scratch/munge.key"
munged --foreground --key-file "$scratch/munge.key" --socket "$scratch/munge.socket" \
    --pid-file "$scratch/munge.pid" --seed-file "$scratch/munge.seed" 2>"$scratch/munged.log" &
daemons+=($!)
await test -S "$scratch/munge.socket"
slurmctld -D 2>"$scratch/slurmctld.log" &
daemons+=($!)
slurmd -D 2>"$scratch/slurmd.log" &
daemons+=($!)
await node_is_idle

run=("$assay" run --config "$checkout/tests/system/study.yaml" --workdir "$scratch/work" --strict
    --profile slurm --memory 8)
queued() { [ "$(squeue --noheader | wc -l)" = "$1" ]; }

# With the partition down the jobs wait, and an interrupted run must take them back.
scontrol update PartitionName=main State=DOWN
"${run[@]}" &
interrupted=$!
await queued 3
kill "$interrupted"
wait "$interrupted" || [ $? = 143 ]
queued 0
scontrol update PartitionName=main State=UP

"${run[@]}"
"$snakemake" --snakefile "$checkout/Snakefile" --directory "$scratch/plain" \
    --profile "$checkout/workflows/profiles/slurm" --slurm-status-command squeue \
    --config profile=slurm config="$checkout/tests/system/study.yaml" strict=true memory=8
python3 "$checkout/tests/system/check_run.py" "$scratch"/{work,plain}

jobs=$(squeue --states completed,failed,timeout --noheader --Format 'State,OverSubscribe,cpus-per-task,MinMemory,TimeLimit,Comment:80')
echo "$jobs"
cases=$(find "$scratch"/{work,plain}/results/quick/records -name '*.json' | wc -l)
[ "$(grep -c '^COMPLETED .* [0-9]*[MG] .*:00 ' <<<"$jobs")" = "$cases" ]
# OverSubscribe is NO for a job that has its node to itself.
[ "$(awk '/c-client/ { print $2 }' <<<"$jobs" | sort -u)" = NO ]
[ "$(awk '/-model-/ { print $2 }' <<<"$jobs" | sort -u)" = OK ]
echo "Slurm ran $cases cases, the timed ones on an exclusive node."
