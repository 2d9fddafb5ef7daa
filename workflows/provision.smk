rule fetch:
    output:
        WIRING.stamp("fetch", "{dataset}"),
    log:
        WIRING.log("fetch", "{dataset}"),
    localrule: True
    shell:
        "{WIRING.job} fetch {WIRING.run} {WIRING.token} {wildcards.dataset} > {log:q} 2>&1"


rule toolchain:
    output:
        WIRING.stamp("toolchain", "{backend}"),
    log:
        WIRING.log("toolchain", "{backend}"),
    localrule: True
    params:
        folder=lambda wildcards: AGENDA.backend_folders[wildcards.backend],
    shell:
        "{WIRING.job} toolchain {WIRING.run} {WIRING.token} {wildcards.backend}"
        " {params.folder:q} > {log:q} 2>&1"


rule build:
    input:
        WIRING.stamp("toolchain", "{backend}"),
    output:
        WIRING.stamp("build", "{backend}"),
    log:
        WIRING.log("build", "{backend}"),
    localrule: True
    threads: workflow.resource_settings.cores or 1
    params:
        folder=lambda wildcards: AGENDA.backend_folders[wildcards.backend],
    shell:
        "{WIRING.job} build {WIRING.run} {WIRING.token} {wildcards.backend}"
        " {params.folder:q} {threads} > {log:q} 2>&1"
