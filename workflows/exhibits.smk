# One job a study: starting Python and matplotlib costs more than most exhibits do.
for study in DRAWING.studies:

    rule:
        name:
            f"exhibits_{study}"
        input:
            DRAWING.study_inputs(study),
        output:
            DRAWING.study_outputs(study, report, WIRING.workdir),
        log:
            WIRING.log("exhibits", study),
        localrule: True
        params:
            study=study,
        shell:
            "{WIRING.job} exhibits {WIRING.run} {params.study} > {log:q} 2>&1"


rule report:
    input:
        DRAWING.report_inputs(),
    output:
        DRAWING.report_outputs(),
    log:
        WIRING.log("report", "index"),
    localrule: True
    run:
        WIRING.inline("report", log=log[0])


rule faultless:
    input:
        PATHS.report,
    output:
        DRAWING.faultless,
    log:
        WIRING.log("report", "faults"),
    localrule: True
    run:
        WIRING.inline("faultless", log=log[0])
