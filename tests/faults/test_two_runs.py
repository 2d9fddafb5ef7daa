from fault_support import count, note, shell, wait_until


def test_two_runs_share_a_cache_and_a_third_is_kept_out_of_their_folders(sandbox):
    gate = sandbox.root / "gate"
    build = f"{note('build')}; until [ -e {gate} ]; do sleep 0.05; done; {note('built')}"
    backend = sandbox.backend(variants=["linger"], build=[shell(build)])
    sandbox.toy_experiments({"sweep": {"count": [4, 5]}, "rounds": 1})
    words = ("run", "toy", *backend, "--workdir")

    with sandbox.start(*words, "one") as one, sandbox.start(*words, "two") as two:
        try:
            building = "*/results/quick/.attempt/build/toy.running"
            wait_until(lambda: len(list(sandbox.work.glob(building))) == 2, one)
            sandbox.assay(*words, "one").refused("another run is using the work folder")
            plain = sandbox.snakemake("--cores", 1, "--config", "workdir=one", "targets=toy",
                                      f"backend_path={backend[1]}")  # fmt: skip
            plain.refused("another run is using the work folder")
            sandbox.assay("clean").refused("a run is using the cache")
        finally:
            gate.touch()
        said = one.communicate(), two.communicate()

    assert (one.returncode, two.returncode) == (0, 0), said
    assert count(sandbox, "build") == 1
    lives = [event for event, _ in sandbox.events() if event in ("start", "end")]
    assert lives == ["start", "end"] * 4
