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
    run:
        WIRING.inline("summary", log=log[0])


rule claims:
    input:
        DRAWING.drawn_studies(),
    output:
        PATHS.claims,
    log:
        WIRING.log("report", "claims"),
    localrule: True
    run:
        WIRING.inline("claims", log=log[0])


rule status:
    input:
        PATHS.report,
    output:
        WIRING.stamp("status", "all"),
    log:
        WIRING.log("report", "status"),
    localrule: True
    run:
        WIRING.inline("status", WIRING.token, log=log[0])
