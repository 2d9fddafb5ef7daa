# Asked for only when the records' contents differ from those that were last summarised.
rule changed:
    output:
        touch(WIRING.stamp("changed", "records")),
    localrule: True


rule summary:
    input:
        WIRING.summary_inputs(),
    output:
        PATHS.summary,
    log:
        WIRING.log("report", "summary"),
    localrule: True
    shell:
        "{WIRING.job} summary {WIRING.run} > {log:q} 2>&1"


rule claims:
    input:
        DRAWING.drawn_studies(),
    output:
        PATHS.claims,
    log:
        WIRING.log("report", "claims"),
    localrule: True
    shell:
        "{WIRING.job} claims {WIRING.run} > {log:q} 2>&1"


rule status:
    input:
        PATHS.report,
    output:
        WIRING.stamp("status", "all"),
    log:
        WIRING.log("report", "status"),
    localrule: True
    shell:
        "{WIRING.job} status {WIRING.run} {WIRING.token} 2> >(tee {log:q} >&2)"
