rule summary:
    """A row for each case, variant and metric."""
    input:
        WIRING.summary_inputs,
    output:
        "results/{run}/summary.csv",
        "results/{run}/.drawn/summary.digest",
    log:
        "results/{run}/logs/report/summary.log",
    localrule: True
    params:
        job=WIRING.job,
    shell:
        "{params.job} summary {wildcards.run} > {log:q} 2>&1"


rule claims:
    """Judge each published claim."""
    input:
        "results/{run}/summary.csv",
        WIRING.claims_sources,
    output:
        "results/{run}/claims.csv",
        "results/{run}/.drawn/claims.json",
    log:
        "results/{run}/logs/report/claims.log",
    localrule: True
    params:
        job=WIRING.job,
    shell:
        "{params.job} claims {wildcards.run} > {log:q} 2>&1"
