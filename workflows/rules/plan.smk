rule plan:
    """Write the manifest, and what is left to do. Only work that is left depends on it."""
    input:
        WIRING.draft,
    output:
        "results/{run}/.attempt/plan.json",
    log:
        "results/{run}/logs/report/plan.log",
    localrule: True
    params:
        job=WIRING.job,
    shell:
        "{params.job} plan {wildcards.run} {input:q} > {log:q} 2>&1"
