for study, exhibit in DRAWING.exhibits:

    rule:
        name:
            f"exhibit_{study}_{exhibit}"
        input:
            DRAWING.exhibit_inputs(study, exhibit),
        output:
            DRAWING.exhibit_outputs(study, exhibit),
        log:
            WIRING.log("exhibit", f"{study}-{exhibit}"),
        localrule: True
        params:
            study=study,
            exhibit=exhibit,
        shell:
            "{WIRING.job} exhibit {WIRING.run} {params.study} {params.exhibit} > {log:q} 2>&1"


rule report:
    input:
        DRAWING.report_inputs(),
    output:
        PATHS.report,
    log:
        WIRING.log("report", "index"),
    localrule: True
    shell:
        "{WIRING.job} report {WIRING.run} > {log:q} 2>&1"
