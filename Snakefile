# `snakemake --cores all` does what `assay run` does; its options are `--config` keys.
#
#   snakemake --cores all figures/quick/ripple/table2.csv    one table, and only its cases
#   snakemake --cores all --config targets=zinc scale=standard


# What containers/Dockerfile builds.
container: "docker-daemon://fhe-assay:latest"


include: "workflows/rules/common.smk"


rule all:
    default_target: True
    input:
        WIRING.goals,


include: "workflows/rules/plan.smk"  # plan
include: "workflows/rules/provision.smk"  # fetch, toolchain, build
include: "workflows/rules/cases.smk"  # measure, simulate
include: "workflows/rules/analysis.smk"  # summary, claims
include: "workflows/rules/exhibits.smk"  # table, figure, report, verdict
