"""Real full and read-only file systems, mounted where only the run sees them."""

from fault_support import count, note, shell, with_mounts


def test_a_disk_that_fills_during_a_run_loses_no_finished_case(sandbox):
    small = sandbox.root / "small"
    small.mkdir()
    fill = f'if grep -qs ^end "$TOY_JOURNAL"; then cat /dev/zero > {small}/filler; fi'
    run = shell(f'[ -z "$FILL" ] || {fill}; exec {{python}} {{source}}/main.py')
    sandbox.toy_experiments({"sweep": {"count": [4, 5]}, "rounds": 1})
    words = ("run", "toy", *sandbox.backend(run=run))
    keep = f"rm {small}/filler; cp -r {small}/results ."
    command = with_mounts(f'mount -t tmpfs -o size=4m none {small}; trap "{keep}" EXIT; "$@"')

    full = sandbox.assay(*words, "--workdir", small, command=command, env={"FILL": "1"}, expect=1)
    assert f"the disk for the work folder ({small}) is full: free some space" in full.err
    assert "Traceback" not in full.err
    finished = sandbox.records()
    assert len(finished) == 1

    sandbox.assay(*words, expect=0)
    assert finished.items() < sandbox.records().items()


def test_a_full_cache_fails_only_what_needs_it(sandbox):
    sandbox.cache.mkdir()
    backend = sandbox.backend(build=[shell("head -c 8000000 /dev/zero > {build}/big")])
    sandbox.toy_experiments({"backends": ["toy", "model"]})
    command = with_mounts(f'mount -t tmpfs -o size=1m none {sandbox.cache}; "$@"')
    sandbox.assay("run", "toy", *backend, command=command, expect=1)
    assert {row["status"] for row in sandbox.summary(backend="model")} == {"ok"}
    reason = sandbox.summary(backend="toy", status="failed")[0]["reason"]
    assert f"the disk for the cache ({sandbox.cache}) is full" in reason
    assert "assay clean" in reason


def test_a_read_only_cache_serves_what_it_holds(sandbox):
    built = sandbox.backend("built", build=[shell(note("built"))])
    sandbox.toy_experiments({"backends": ["built"]})
    sandbox.assay("fetch", "toy", *built, expect=0)
    for lock in (sandbox.cache / "locks").iterdir():
        lock.unlink()

    unbuilt = sandbox.backend("unbuilt", build=[shell(note("built"))])
    sandbox.toy_experiments({"backends": ["built", "unbuilt"]})
    command = with_mounts(f'mount -o bind,ro {sandbox.cache} {sandbox.cache}; "$@"')
    sandbox.assay("run", "toy", *built, *unbuilt, command=command, expect=1)

    assert count(sandbox, "built") == 1
    assert {row["status"] for row in sandbox.summary(backend="built")} == {"ok"}
    reason = sandbox.summary(backend="unbuilt", status="failed")[0]["reason"]
    assert "is read-only" in reason and "set ASSAY_CACHE" in reason


def test_a_read_only_work_folder_is_refused(sandbox):
    (folder := sandbox.root / "locked").mkdir()
    command = with_mounts(f'mount -o bind,ro {folder} {folder}; "$@"')
    outcome = sandbox.assay("run", "toy", "--workdir", folder, command=command)
    outcome.refused("cannot be written", "another --workdir")
