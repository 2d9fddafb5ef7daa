from fhe_assay.workflow.wiring import Wiring

# Says what each job needs. It plans a run when a rule first asks about it.
WIRING = Wiring(workflow, config)

if WIRING.workdir:

    workdir: WIRING.workdir


wildcard_constraints:
    run=r"\w[\w.-]*",
    study=r"\w[\w.-]*",
    exhibit=r"\w[\w-]*",
    case=r"\w[\w.-]*",
    name=r"\w[\w.-]*",
