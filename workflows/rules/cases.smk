ruleorder: simulate > measure


rule measure:
    """Time a case and check its answers, alone on the machine. A failure is a result too."""
    input:
        unpack(WIRING.case_inputs),
    output:
        update("results/{run}/records/{case}.json"),
    log:
        "results/{run}/logs/case/{case}.log",
    threads: WIRING.threads
    resources:
        mem_mb=WIRING.memory_mb,
        runtime=WIRING.minutes,
        slurm_extra=WIRING.slurm_flags,
    params:
        job=WIRING.job,
    shell:
        "{params.job} case {wildcards.run} {wildcards.case} {input.plan:q} > {log:q} 2>&1"


# Models and simulations take no times, so they share the machine.
use rule measure as simulate with:
    wildcard_constraints:
        case=WIRING.untimed_cases,
