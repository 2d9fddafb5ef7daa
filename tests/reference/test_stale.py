"""`assay stale`, on a reference run of the toy study."""


def test_it_names_what_a_run_would_measure(sandbox):
    def experiments(*counts):
        sandbox.toy_experiments({"backends": ["model"], "sweep": {"count": counts}})

    experiments(4, 5)
    sandbox.assay("run", "toy", "--name", "reference", expect=0)
    assert sandbox.assay("stale", "toy", expect=0).out == "0 of 2 cases would be measured.\n"

    experiments(4, 5, 6)
    said = sandbox.assay("stale", "toy", "--cases", expect=1).out
    assert said == "toy: square on model (count=6): other params\n1 of 3 cases would be measured.\n"

    with (sandbox.site / "toy_study/workloads/square.py").open("a") as workload:
        workload.write("EDITED = True\n")
    said = sandbox.assay("stale", "toy", expect=1).out
    assert "2  toy: square on model: other workload\n" in said and "3 of 3 cases" in said
