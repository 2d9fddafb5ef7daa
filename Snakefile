# `snakemake --cores all` does what `assay run` does; its options are `--config` keys.
from fhe_assay.workflow.wiring import Wiring

WIRING = Wiring(config, workflow.resource_settings.cores, workflow.is_main_process)
AGENDA = WIRING.agenda
ALLOCATION = WIRING.allocation
PATHS = WIRING.paths
DRAWING = WIRING.drawing


workdir: WIRING.workdir


onstart:
    WIRING.start()


rule all:
    input:
        WIRING.goals(),


include: "workflows/provision.smk"
include: "workflows/cases.smk"
include: "workflows/summary.smk"
include: "workflows/exhibits.smk"
