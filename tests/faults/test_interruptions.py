"""One run is stopped in a download, a build, a case and a record's write, and then finishes."""

import os
import signal

from fault_support import CONTENT, add_dataset, count, note, processes_of, shell, wait_until

# Holds a record between its last byte and its renaming.
HOLD_RECORD = """
import os, time
sync = os.fsync
def held(descriptor):
    is_record = "/records/" in os.readlink(f"/proc/self/fd/{descriptor}")
    if is_record and os.getenv("ASSAY_HOLD") == "record":
        os.ftruncate(descriptor, 100)
        with open(os.environ["TOY_JOURNAL"], "a") as journal:
            print("held-record", os.getpid(), file=journal)
        time.sleep(3600)
    sync(descriptor)
os.fsync = held
"""

CTRL_C, KILL_ALL = (os.killpg, signal.SIGINT), (os.killpg, signal.SIGKILL)
STOPS = (CTRL_C, (os.kill, signal.SIGTERM), (os.kill, signal.SIGKILL))


def hold(stage):
    """With a detached helper, as Ninja's compilers are."""
    held = note(f"held-{stage}")
    return f'if [ "$ASSAY_HOLD" = {stage} ]; then setsid sleep 3600 & {held}; wait; fi'


def test_a_stopped_run_leaves_nothing_and_resumes(sandbox, server):
    (sandbox.site / "sitecustomize.py").write_text(HOLD_RECORD)
    add_dataset(sandbox, server.url("gated"))
    sandbox.toy_experiments(
        {"params": {"dataset": "numbers"}, "sweep": {"count": [4, 5]}, "rounds": 1}
    )
    build = f"echo half >> {{build}}/made; {hold('build')}; echo whole >> {{build}}/made"
    second_case = f'if grep -q ^end "$TOY_JOURNAL"; then echo key > key; {hold("case")}; fi'
    backend = sandbox.backend(
        build=[shell(f"{build}; {note('built')}")],
        run=shell(f"{second_case}; exec {{python}} {{source}}/main.py"),
    )
    words = ("run", "toy", *backend, "--cores", 1)

    def progress():
        return server.requests["gated"] if server.holding else count(sandbox, f"held-{stage}")

    def interrupt(stops=STOPS):
        for send, number in stops:
            before = progress()
            with sandbox.start(*words, env={"ASSAY_HOLD": stage}, start_new_session=True) as run:
                wait_until(lambda before=before: progress() > before, run)
                send(run.pid, number)
                _, said = run.communicate()
            wait_until(lambda: not processes_of(sandbox))
            assert "Traceback" not in said
            if number != signal.SIGKILL:
                assert run.returncode == 128 + number and "the same command resumes" in said

    stage = "build"
    interrupt()
    assert not list(sandbox.cache.glob("builds/*/.complete"))

    stage, server.holding = "download", True
    for fetched in sandbox.cache.glob("downloads/*/numbers.txt"):
        fetched.unlink()
    interrupt()
    assert not list(sandbox.cache.glob("downloads/*/numbers.txt"))

    stage, server.holding = "case", False
    interrupt([*STOPS, KILL_ALL])  # The last leaves a scratch folder for the next run to sweep.
    finished = sandbox.records()
    assert len(finished) == 1

    stage = "record"
    interrupt()
    assert sandbox.records() == finished

    starts = count(sandbox, "start")
    sandbox.assay(*words, expect=0)
    assert count(sandbox, "start") == starts + 1
    assert finished.items() < sandbox.records().items()
    assert {row["status"] for row in sandbox.summary()} == {"ok"}
    assert [p.read_text() for p in sandbox.cache.glob("builds/*/made")] == ["half\nwhole\n"]
    assert [p.read_bytes() for p in sandbox.cache.glob("downloads/*/numbers.txt")] == [CONTENT]
    assert not [*sandbox.root.rglob("*.part"), *sandbox.scratch.glob("assay-*")]


def test_an_interrupted_remeasure_resumes_too(sandbox):
    second_case = f'if grep -q ^end "$TOY_JOURNAL"; then {hold("case")}; fi'
    backend = sandbox.backend(run=shell(f"{second_case}; exec {{python}} {{source}}/main.py"))
    sandbox.toy_experiments({"sweep": {"count": [4, 5]}, "rounds": 1})
    sandbox.assay("run", "toy", *backend, expect=0)
    first = sandbox.records()
    sandbox.journal.write_text("")

    words = ("run", "toy", *backend, "--remeasure")
    with sandbox.start(*words, env={"ASSAY_HOLD": "case"}) as run:
        wait_until(lambda: count(sandbox, "held-case"), run)
        run.terminate()
    assert "1 case to run" in sandbox.assay(*words, expect=0).err
    assert all(record != first[case] for case, record in sandbox.records().items())
    assert "2 cases to run" in sandbox.assay(*words, "--dry-run", expect=0).out
