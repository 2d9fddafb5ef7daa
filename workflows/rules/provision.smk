# These jobs fill the cache, which stays outside the graph. Each ends well and leaves a receipt that
# says how it went, so that a failure becomes its cases' result and blocks nothing.


rule fetch:
    """Download a dataset, and check its hash."""
    input:
        "results/{run}/.attempt/plan.json",
    output:
        "results/{run}/.attempt/fetch/{name}.json",
    log:
        "results/{run}/logs/fetch/{name}.log",
    localrule: True
    params:
        job=WIRING.job,
    shell:
        "{params.job} fetch {wildcards.run} {wildcards.name} > {log:q} 2>&1"


rule toolchain:
    """Install a backend's compilers."""
    input:
        "results/{run}/.attempt/plan.json",
    output:
        "results/{run}/.attempt/toolchain/{name}.json",
    log:
        "results/{run}/logs/toolchain/{name}.log",
    localrule: True
    params:
        job=WIRING.job,
    shell:
        "{params.job} toolchain {wildcards.run} {wildcards.name} > {log:q} 2>&1"


rule build:
    """Build a backend and its library."""
    input:
        "results/{run}/.attempt/toolchain/{name}.json",
    output:
        "results/{run}/.attempt/build/{name}.json",
    log:
        "results/{run}/logs/build/{name}.log",
    localrule: True
    threads: WIRING.cores
    params:
        job=WIRING.job,
    shell:
        "{params.job} build {wildcards.run} {wildcards.name} {threads} > {log:q} 2>&1"
