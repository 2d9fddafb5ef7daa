"""Replies that cannot be true fail, stored and constant answers are wrong, and honest ones pass."""

import numpy as np
import pytest
from cases import results, write_backend
from support import TOY

from fhe_assay.api import DistinctRounds, Skip
from fhe_assay.kit.conformance import check_backend

LIES = {
    "endless-cpu": "700 s for 'encrypt_cpu'",
    "time-as-metric": "700 s for 'offline_cpu'",
    "no-time": "0 s for 'encrypt_cpu'",
    "no-wall": "0 s for 'encrypt_wall'",
    "instant": "1e-30 s",
    "negative-size": "-77 B for 'upload_bytes'",
    "negative-count": "-3 for 'ciphertexts'",
    "vast-size": "3e+200 B",
    "vast-count": "1e+40",
    "half-ring": "ring degree 4096, not the 8192",
}


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ASSAY_CACHE", str(tmp_path / "cache"))


def liar(tmp_path, *variants, **manifest):
    source = (TOY / "lying_backend.py").read_text()
    return write_backend(tmp_path / "liar", source, {"encrypt": variants}, **manifest)


def test_each_impossible_figure_fails_and_is_named(tmp_path):
    found = results(liar(tmp_path, "vanilla", *LIES), workload="encrypt", rounds=1)
    assert found.pop("vanilla").status == "ok"
    for variant, result in found.items():
        assert (result.status, result.metrics) == ("failed", {}), variant
        assert LIES[variant] in result.reason
    assert found.keys() == LIES.keys()


@pytest.mark.parametrize("lies", [("half-ring", "negative-size"), ("no-time", "replays")])
def test_the_backend_check_finds_the_same_lies(tmp_path, lies):
    expected = {name: LIES[name] for name in lies if name in LIES}
    expected |= {name: "wrong answer" for name in lies if name not in LIES}
    for finding in check_backend(liar(tmp_path, *expected)):
        variant = finding.subject.rpartition(", ")[2]
        if variant in expected and expected[variant] in finding.fault:
            del expected[variant]
        if not expected:
            break
    assert not expected


def test_a_cleartext_backend_earns_no_verdict_by_reporting_keys(tmp_path):
    (result,) = results(liar(tmp_path, "vanilla", encrypts=False), workload="encrypt").values()
    assert result.status == "failed" and "encrypts: false" in result.reason


def test_a_coarse_clock_is_no_lie_and_gives_no_time_of_zero(tmp_path):
    found = results(liar(tmp_path, "coarse-cpu", "ticks"), workload="encrypt", rounds=9)
    assert {result.status for result in found.values()} == {"ok"}
    stand_in = found["coarse-cpu"].metrics["encrypt_cpu"]
    assert stand_in.basis == "modelled" and stand_in.samples[0][0] == 1e-5 / 16
    assert found["ticks"].metrics["encrypt_wall"].combine == "mean"
    assert "decrypt_cpu" not in found["ticks"].metrics


@pytest.mark.parametrize(
    ("values", "params"),
    [
        (None, {"count": 3}),
        ([4e-8, -2e-8, 6e-8], {"ring_degree": 4096}),
        ([0, 0], {}),
        ([393216], {"scheme": "bfv"}),
        ([7e22] * 3, {"sample": 2}),
    ],
)
def test_no_two_requests_have_one_answer_and_zeros_never_pass(tmp_path, values, params):
    experiment = {"workload": "encrypt", "params": params, "rounds": 4}
    if values:
        (tmp_path / "values.txt").write_text("\n".join(map(str, values)))
        experiment["data"] = {"file": "values.txt"}
    folder = liar(tmp_path, "vanilla", "replays", "zeros")
    statuses = {name: result.status for name, result in results(folder, **experiment).items()}
    assert statuses == {"vanilla": "ok", "replays": "wrong", "zeros": "wrong"}
    asked = (tmp_path / "vanilla.asked").read_text().splitlines()
    assert len(set(asked)) == len(asked) >= 4 + 3


def test_answers_of_one_bit_take_turns():
    bits = DistinctRounds(lambda _, attempt: attempt % 2, lambda bit: [bit])
    assert [bits(number) for number in (3, 0, 1, 2)] == [0, 1, 0, 1]


def test_a_difference_in_one_entry_of_a_long_answer_counts():
    def draw(number, _):
        return np.where(np.arange(100_000) == 777, number + 1, 0)

    assert DistinctRounds(draw, np.copy)(5).max() == 6


def test_answers_within_the_tolerance_of_each_other_are_refused():
    with pytest.raises(Skip, match="ignores its input"):
        DistinctRounds(lambda *numbers: 5 + sum(numbers) / 1000, np.copy, tolerance=0.1)(0)
