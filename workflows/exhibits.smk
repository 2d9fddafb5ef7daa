for study, exhibit in WIRING.exhibits:

    rule:
        name:
            f"exhibit_{study}_{exhibit}"
        input:
            WIRING.exhibit_inputs(study, exhibit),
        output:
            WIRING.exhibit_outputs(study, exhibit),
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
        WIRING.report_inputs(),
    output:
        PATHS.report,
    log:
        WIRING.log("report", "index"),
    localrule: True
    shell:
        "{WIRING.job} report {WIRING.run} > {log:q} 2>&1"
