from fhe_assay.records.paths import REPORT_FILES


rule table:
    """An exhibit's numbers, from its own records."""
    input:
        WIRING.table_inputs,
    output:
        report(
            "figures/{run}/{study}/{exhibit}.csv",
            caption="../report/exhibit.rst",
            category="{study}",
            labels={"exhibit": "{exhibit}", "format": "csv"},
        ),
        multiext("figures/{run}/{study}/{exhibit}", ".md", ".tex"),
        multiext("results/{run}/.drawn/tables/{study}/{exhibit}", ".json", ".rst", ".digest"),
    log:
        "results/{run}/logs/table/{study}/{exhibit}.log",
    localrule: True
    params:
        job=WIRING.job,
        captions=WIRING.captions,
    shell:
        "{params.job} table {wildcards.run} {wildcards.study} {wildcards.exhibit} > {log:q} 2>&1"


rule figure:
    """The plot of an exhibit that has one."""
    input:
        "results/{run}/.drawn/tables/{study}/{exhibit}.json",
    output:
        report(
            "figures/{run}/{study}/{exhibit}.svg",
            caption="../report/exhibit.rst",
            category="{study}",
            labels={"exhibit": "{exhibit}", "format": "svg"},
        ),
        "figures/{run}/{study}/{exhibit}.pdf",
        "results/{run}/.drawn/figures/{study}/{exhibit}.json",
    log:
        "results/{run}/logs/figure/{study}/{exhibit}.log",
    localrule: True
    params:
        job=WIRING.job,
        captions=WIRING.captions,
    shell:
        "{params.job} figure {wildcards.run} {wildcards.study} {wildcards.exhibit} > {log:q} 2>&1"


rule report:
    """The pages, and the LaTeX for a paper."""
    input:
        "results/{run}/summary.csv",
        "results/{run}/claims.csv",
        "results/{run}/.drawn/claims.json",
        WIRING.report_inputs,
    output:
        expand("figures/{{run}}/{file}", file=REPORT_FILES),
    log:
        "results/{run}/logs/report/index.log",
    localrule: True
    params:
        job=WIRING.job,
    shell:
        "{params.job} report {wildcards.run} > {log:q} 2>&1"


rule verdict:
    """Fail, once all else is written, if a case was wrong or failed, or an exhibit raised."""
    input:
        report="figures/{run}/index.html",
        plan=WIRING.plan_to_judge,
    output:
        "results/{run}/.drawn/verdict",
    log:
        "results/{run}/logs/report/verdict.log",
    localrule: True
    params:
        job=WIRING.job,
    shell:
        "{params.job} verdict {wildcards.run} {input.plan:q} 2>&1 | tee {log:q} >&2"
