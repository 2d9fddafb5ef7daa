import pytest

from fhe_assay.circuits import Program, WordType
from fhe_assay.studies.bridging.bfv.cost import nominal_seconds
from fhe_assay.studies.bridging.plan import plan
from fhe_assay.system.errors import InputError

PROGRAM = """
from fhe_assay.circuits import Input, SecureMod

def inputs(word):
    return {"a": Input(), "b": Input()}

def main(a, b):
    %s
"""
LARGER = "return SecureMod(a > b) * SecureMod(a) + SecureMod(a <= b) * SecureMod(b)"


@pytest.fixture
def program(desk):
    def write(body):
        (path := desk.work / "program.py").write_text(PROGRAM % body)
        return path

    return write


def test_time_is_counts_times_recorded_unit_costs(desk, program):
    path = program(LARGER)
    plans = {v: plan(Program.load(path, WordType(4)), v) for v in ("bridged", "bridged-tuned")}
    degree = plans["bridged"].fit.ring.degree
    units = [[u.op.name, *u[1:], 3 * nominal_seconds(u, degree)] for u in plans["bridged"].units]
    metrics, details = {"ring_degree": degree}, {"unit_seconds": units}
    desk.record("circuit", "seal", {"program": "max"}, "bridged", metrics, details=details)

    answer = desk.json("circuit", path, "--width", 4)
    options = {option["variant"]: option for option in answer["options"]}
    for variant, planned in plans.items():
        assert options[variant]["seconds"] == pytest.approx(3 * planned.nominal_seconds)
        assert options[variant]["multiplications"] == planned.counts.multiplications
        assert options[variant]["ring_degree"] == planned.fit.ring.degree
    assert answer["recommended"]["variant"] == "bridged-tuned"


def test_a_backend_that_declares_itself_advised_is_priced_from_its_own_records(desk, program):
    for backend, seconds, advised in (("seal", 2, True), ("twin", 1, True), ("other", 0.1, False)):
        found = {"details": {"unit_seconds": [["MUL", 2, False, False, seconds]]}}
        found |= {"traits": {"advised": advised}}
        desk.record(
            "circuit", backend, {"program": "max"}, "bridged", {"ring_degree": 8192}, **found
        )
    answer = desk.json("circuit", program(LARGER), "--width", 4)
    times = {o["backend"]: o["seconds"] for o in answer["options"] if o["variant"] == "bridged"}
    assert times == {"seal": pytest.approx(2 * times["twin"]), "twin": times["twin"]}
    assert answer["recommended"]["backend"] == "twin"


def test_a_program_too_deep_for_any_ring(desk, program):
    body = "x = a > b\n    for _ in range(40): x = (x ^ (a == b)) & (x | (a < b))\n    return x"
    answer = desk.json("circuit", program(body), "--width", 2)
    assert answer["recommended"] is None
    assert "too deep" in answer["nearest"]["objection"]


def test_a_variant_that_computes_something_else_is_not_offered(desk, program):
    answer = desk.json("circuit", program("return SecureMod(a) * SecureMod(b)"), "--width", 4)
    (barred,) = (option for option in answer["options"] if not option["eligible"])
    assert barred["variant"] == "bit-level"
    assert "plain integers" in barred["notes"][0]


def test_what_a_program_prints_stays_out_of_the_answer(desk, program):
    assert desk.json("circuit", program("print('hello'); return a == b"))["recommended"]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return a if a > b else b", "program.py, line 8"),
        ("return a * b", "plain integers"),
        ("(", "SyntaxError"),
    ],
)
def test_a_faulty_program_is_refused(desk, program, body, message):
    with pytest.raises(InputError, match=message):
        desk.text("circuit", program(body), "--width", 4)


def test_a_sum_of_ten_thousand_inputs_gets_its_answer(desk):
    (path := desk.work / "votes.py").write_text(
        "from fhe_assay.circuits import Input, SecureMod, total\n"
        "def inputs(word): return {'votes': Input(SecureMod, 10_000, high=1)}\n"
        "def main(votes): return total(votes)\n"
    )
    best = desk.json("circuit", path, "--width", 16)["recommended"]
    assert (best["multiplications"], best["additions"]) == (0, 9_999)
