import secrets

from fault_support import shell


def test_a_key_in_the_scratch_folder_is_private_and_goes_with_it(sandbox):
    key, seen = secrets.token_hex(32), sandbox.root / "seen"
    (sandbox.root / "key").write_text(key)
    look = f"cp {sandbox.root}/key secret.key; echo $(stat -c %a ..) $(ulimit -Hc) >> {seen}"
    run = shell(f"{look}; exec {{python}} {{source}}/main.py")
    backend = sandbox.backend(variants=["slow", "crash", "raises", "answers-42"], run=run)
    sandbox.toy_experiments({})
    outcome = sandbox.assay("run", "toy", *backend, expect=1)

    assert set(seen.read_text().splitlines()) == {"700 0"}  # Nobody else, and no core dump.
    assert key not in repr(outcome)
    left = [path for folder in (sandbox.work, sandbox.cache) for path in folder.rglob("*")]
    assert not [path for path in left if path.is_file() and key.encode() in path.read_bytes()]
    assert not list(sandbox.scratch.glob("assay-*"))
