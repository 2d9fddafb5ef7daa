# A batch is named after its first case. Each case has its own process, record and log.
rule cases:
    input:
        lambda wildcards: WIRING.case_inputs(wildcards.first),
    output:
        WIRING.stamp("batch", "{first}"),
    log:
        WIRING.log("batch", "{first}"),
    threads: lambda wildcards: ALLOCATION.threads(wildcards.first)
    resources:
        mem_mb=lambda wildcards, attempt: ALLOCATION.memory_mb(wildcards.first, attempt),
        runtime=lambda wildcards, attempt: ALLOCATION.minutes(wildcards.first, attempt),
        slurm_extra=lambda wildcards: ALLOCATION.slurm_flags(wildcards.first),
    params:
        cases=lambda wildcards: AGENDA.batches[wildcards.first],
    shell:
        "{WIRING.job} cases {WIRING.run} {WIRING.token} {params.cases} > {log:q} 2>&1"
