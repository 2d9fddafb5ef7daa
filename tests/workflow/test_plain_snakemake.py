"""Snakemake alone does what `assay run` does."""

from itertools import groupby


def test_timed_jobs_overlap_neither_each_other_nor_a_build(sandbox):
    script = 'echo start $$ >> "$TOY_JOURNAL"; sleep 1; echo end $$ >> "$TOY_JOURNAL"'
    folders = [
        sandbox.backend(name, ["slow", "fast", "linger"], build=[["sh", "-c", script]])[1]
        for name in ("toy", "other")
    ]
    sandbox.toy_experiments(
        {"backends": ["toy", "other"], "sweep": {"count": [4, 5]}, "rounds": 1},
    )
    config = ["targets=toy", f"backend_path={','.join(folders)}"]
    sandbox.snakemake("--cores", 8, "--config", *config, expect=0)
    events = sandbox.events()
    timed = {pid for event, pid in events if event == "linger"}
    stretches = [list(group) for pid, group in groupby(events, key=lambda e: e[1]) if pid in timed]
    assert len(stretches) == len(timed) == 4
    running = set()
    for event, pid in events:
        assert event != "linger" or running == {pid}
        running = running - {pid} if event == "end" else running | {pid}
    claims = sandbox.table("results/quick/claims.csv")
    assert {claim["backend"] for claim in claims if claim["ours"]} == {"toy", "other"}
    options = [word for folder in folders for word in ("--backend-path", folder)]
    assert "0 cases to run, 4 final" in sandbox.assay("run", "toy", "--dry-run", *options).out


def test_an_exhibit_can_be_asked_for_by_its_file(sandbox):
    sandbox.snakemake("--cores", "all", "figures/quick/toy/table1.csv", expect=0)
    assert {row["variant"] for row in sandbox.table("figures/quick/toy/table1.csv")} == {
        "slow",
        "fast",
    }


def test_a_wrong_answer_fails_the_workflow_after_the_report(sandbox):
    _, folder = sandbox.backend(variants=["answers-42"])
    sandbox.toy_experiments({})
    sandbox.snakemake("--cores", 1, "--config", "targets=toy", f"backend_path={folder}", expect=1)
    assert (sandbox.work / "figures/quick/index.html").exists()
    assert [row["status"] for row in sandbox.summary()] == ["wrong"]


def test_bad_config_is_refused(sandbox):
    sandbox.snakemake("--cores", 1, "--config", "scael=quick").refused("did you mean 'scale'")
