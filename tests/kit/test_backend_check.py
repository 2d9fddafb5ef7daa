"""`assay backend check` on the Python scaffold, and on that scaffold with one fault planted."""

import pytest

SPIN = """
            import hashlib, concurrent.futures
            with concurrent.futures.ThreadPoolExecutor(3) as pool:
                list(pool.map(lambda _: hashlib.pbkdf2_hmac("sha1", b"", b"", 10**6), range(3)))"""
FAULTS = {
    "wrong answers": (
        'call.output("decrypted", decrypted)',
        'call.output("decrypted", np.full(len(values), 42.0))',
        "wrong answer",
    ),
    "no negative values": (
        'call.output("decrypted", decrypted)',
        'call.output("decrypted", np.abs(decrypted))',
        "edges.txt), vanilla: wrong answer",
    ),
    "right only once": (
        'call.output("decrypted", decrypted)',
        'call.output("decrypted", np.add(decrypted, globals().get("e", 0))); globals()["e"] = 9',
        "count=8), vanilla: wrong answer",
    ),
    "threads": (
        'with opening.timed("keygen"):',
        'if opening.params["ring_degree"] == 16384:' + SPIN.replace("\n    ", "\n"),
        "ignores the thread limit",
    ),
    "other version": (
        "serve(setup,",
        "import assay_backend; assay_backend.PROTOCOL = 7\nserve(setup,",
        "speaks protocol version 7",
    ),
    "any version": (
        "serve(setup,",
        "import sys; sys.stdin = (s.replace(':999,', ':1,') for s in sys.stdin)\nserve(setup,",
        "accepted the unknown protocol version 999",
    ),
    "declines all": (
        'values = call.array("values")',
        "from assay_backend import Decline; raise Decline('later')",
        "declared, but ran no case",
    ),
    "keys in cleartext": (
        "    def run(",
        "    opening.rlwe_key(8192, 200)\n    def run(",
        "false`",
    ),
}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def mine(sandbox):
    sandbox.assay("backend", "new", "mine", expect=0)
    return sandbox.work / "mine"


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_fails_the_check_and_is_named(sandbox, mine, fault):
    old, new, message = FAULTS[fault]
    edit(mine / "main.py", old, new)
    outcome = sandbox.assay("backend", "check", "mine", expect=1)
    assert any(line.startswith("FAILED") and message in line for line in outcome.out.splitlines())


def test_an_encrypting_backend_must_report_the_ring_it_was_asked_for(sandbox, mine):
    edit(mine / "backend.yaml", "encrypts: false", "")
    edit(mine / "backend.yaml", "  operation:", "  # operation:")
    assert "reported no `keys`" in sandbox.assay("backend", "check", "mine", expect=1).out
    edit(mine / "main.py", "    def run(", "    opening.rlwe_key(8192, 200)\n    def run(")
    outcome = sandbox.assay("backend", "check", "mine", expect=1)
    assert "ring degree 8192, not the 16384" in outcome.out and "1 check failed" in outcome.out


def test_bad_input_is_refused_and_loses_nothing(sandbox, mine):
    (mine / "main.py").write_text("my work")
    sandbox.assay("backend", "new", "mine").refused("exists already")
    assert (mine / "main.py").read_text() == "my work"
    sandbox.assay("backend", "new", "x", "--language", "rusty").refused("did you mean 'rust'")
    sandbox.assay("backend", "new", "../x").refused("no name for a backend")
    sandbox.assay("backend", "new", "seal").refused("built-in")
    sandbox.assay("backend", "check", ".").refused("no backend.yaml")
    edit(mine / "backend.yaml", "encrypt: {", "encript: {")
    sandbox.assay("backend", "check", "mine").refused("backend.yaml", "did you mean 'encrypt'")
    assert [path.name for path in sandbox.work.iterdir()] == ["mine"]


def test_an_outside_backend_joins_a_paper_with_its_own_variant_and_judges_no_claim(sandbox, mine):
    edit(mine / "backend.yaml", "[vanilla]", "[vanilla, zinc, my-trick]")
    sandbox.assay("run", "zinc/libraries", "--backend-path", "mine", "--backend", "mine", expect=0)
    rows = sandbox.summary(backend="mine", variant="my-trick", metric="encrypt_cpu")
    assert rows and {(row["status"], row["security"]) for row in rows} == {("ok", "")}
    exhibit = (sandbox.work / "figures/quick/zinc/libraries.md").read_text()
    assert "my-trick" in exhibit and "unencrypted" in exhibit
    assert {row["verdict"] for row in sandbox.table("results/quick/claims.csv")} == {"not-run"}
