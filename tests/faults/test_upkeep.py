"""`assay doctor`, `assay fetch` and `assay clean`."""

import re

from fault_support import SHA256, add_dataset, count, note, shell


def states(outcome):
    return {
        name: state for state, name in re.findall(r"^  (\w+(?: do)?) +(\S+)", outcome.out, re.M)
    }


def test_after_fetch_a_run_needs_no_server_and_no_build(sandbox, server):
    add_dataset(sandbox, server.url("whole"))
    add_dataset(sandbox, server.url("404"), name="unused")
    backend = sandbox.backend(build=[shell(f"echo made > {{build}}/made; {note('built')}")])
    sandbox.toy_experiments({"params": {"dataset": "numbers"}, "only": ["standard"]})

    before = states(sandbox.assay("doctor", "--offline", *backend, expect=0))
    assert (before["toy"], before["numbers"]) == ("to do", "to do")
    assert not server.requests and not sandbox.cache.exists()

    assert "Ready to run offline" in sandbox.assay("fetch", "toy", *backend, expect=0).out
    after = states(sandbox.assay("doctor", "--offline", *backend, expect=0))
    assert (after["toy"], after["numbers"]) == ("ok", "ok")

    sandbox.assay("run", "toy", "--scale", "standard", "--strict", *backend, expect=0)
    assert sandbox.summary("standard", status="ok")
    assert (server.requests, count(sandbox, "built")) == ({"whole": 1}, 1)

    next(sandbox.cache.glob("builds/*/made")).unlink()
    assert "made is missing" in sandbox.assay("doctor", "--offline", *backend).out


def test_fetch_says_what_is_missing(sandbox, server):
    add_dataset(sandbox, server.url("404"))
    sandbox.toy_experiments({"params": {"dataset": "numbers"}})
    skipped = sandbox.assay("fetch", "toy", *sandbox.backend(), expect=0)
    assert "HTTP 404" in skipped.out and SHA256 in skipped.out and "Missing: 1 of 2" in skipped.out
    sandbox.assay("fetch", "toy", "--strict", *sandbox.backend(), expect=1)
    broken = sandbox.assay("fetch", "toy", *sandbox.backend(build=[["false"]]), expect=1)
    assert "failed  backend toy" in broken.out


def test_doctor_tells_what_is_out_of_reach(server, private_cache, monkeypatch):
    from fhe_assay.cli.diagnosis import examine
    from fhe_assay.schema.sources import Dataset
    from fhe_assay.workload import catalog

    def dataset(manners):
        sources = [{"url": server.url(manner)} for manner in manners.split("-")]
        files = {"numbers.txt": {"sha256": SHA256, "sources": sources}}
        return Dataset(name=manners, description="", licence="", credit="", files=files)

    monkeypatch.setattr(catalog, "dataset_paths", lambda: ["404", "404-whole"])
    monkeypatch.setattr(catalog, "dataset", dataset)
    monkeypatch.setenv("PIP_INDEX_URL", server.url("whole"))
    monkeypatch.setenv("ASSAY_CONDA_CHANNEL", server.url("503"))
    monkeypatch.setenv("ASSAY_MIRROR", str(private_cache / "nowhere"))
    found = {f.subject: f for _, findings in examine([], offline=False) for f in findings}

    assert (found["404"].state, found["404-whole"].state) == ("gap", "to do")
    assert "ASSAY_MIRROR" in found["404"].remedy
    assert "HTTP 503" in found["seal"].detail and "ASSAY_TOOLCHAIN" in found["seal"].remedy
    assert found["settings"].state == "problem"


def test_clean_removes_only_what_the_harness_cached(sandbox, server):
    """The worst case: the cache is the work folder, and holds the user's own files."""
    cache = sandbox.work
    sandbox.env["ASSAY_CACHE"] = str(cache)
    add_dataset(sandbox, server.url("whole"))
    sandbox.toy_experiments({"params": {"dataset": "numbers"}})
    backend = sandbox.backend(
        build=[shell("mkdir -p {incremental}/a/b; chmod a-w {incremental}/a")]
    )
    sandbox.assay("fetch", "toy", *backend, expect=0)
    own = ["results/quick/summary.csv", "downloads/thesis.pdf", "builds/yarn.lock", "builds/yarn/a"]
    for name in own:
        (cache / name).parent.mkdir(parents=True, exist_ok=True)
        (cache / name).write_text("mine")

    def files():
        found = (str(path.relative_to(cache)) for path in cache.rglob("*") if path.is_file())
        return {name for name in found if not name.startswith("locks/")}

    everything = files()
    assert "Would remove" in sandbox.assay("clean", "--dry-run", expect=0).out
    assert files() == everything
    sandbox.assay("clean", "--stale", expect=0)
    assert list(cache.glob("downloads/*/numbers.txt")) and not list(cache.glob("builds/toy-*"))
    sandbox.assay("clean", expect=0)
    assert files() == set(own)
    assert not list(cache.glob("incremental/*"))
