rule case:
    input:
        lambda wildcards: WIRING.case_inputs(wildcards.case),
    output:
        WIRING.stamp("case", "{case}"),
    log:
        WIRING.log("case", "{case}"),
    threads: lambda wildcards: WIRING.case_cores(wildcards.case)
    shell:
        "{WIRING.job} case {WIRING.run} {WIRING.token} {wildcards.case} > {log:q} 2>&1"
