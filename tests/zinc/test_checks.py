"""The trial's checks and accounts, against a cleartext stand-in for a backend."""

import itertools
import math

import numpy as np
import pytest

from fhe_assay.api import BackendError, Bench, DataSpec, Reply, Skip, Task, Wrong
from fhe_assay.schema.protocol import ReplyLine
from fhe_assay.studies.zinc.parameters import Encoding, EncryptParams
from fhe_assay.studies.zinc.trial import EncryptTrial


class Cleartext:
    """Takes a second and 100 bytes for each value; `spoil` alters the readings of one step."""

    name = "cleartext"

    def __init__(self, folder, spoil):
        self.folder, self.spoil = folder, spoil

    def setup(self, args):
        return self._reply(details={"steps": ["compute"]})

    def run(self, variant, inputs, step):
        values = inputs["values"]
        if step == "compute":
            values = np.array([values[0] + values[1], (values[0] + values[1]) * values[2]])
        readings = np.repeat(values[:, None], 3, axis=1)
        np.save(self.folder / "out.npy", self.spoil.get(step, np.copy)(readings))
        return self._reply(
            stages={"encrypt": {"cpu": values.size, "wall": values.size}},
            metrics={"upload_bytes": 100 * values.size},
            outputs={"decrypted": "out.npy"},
        )

    def _reply(self, **fields):
        return Reply(ReplyLine(protocol=1, status="ok", **fields), self.folder)


@pytest.fixture
def trial(tmp_path):
    def start(values=(1, 2, 3, 4), spoil=None, **params):
        path = tmp_path / "values.txt"
        path.write_text("\n".join(map(str, values)))
        data = {"data": DataSpec(file="v", public=True), "files": {"v": path}}
        task = Task(EncryptParams(**params), ("cleartext",), ("vanilla", "rache"), **data)
        bench = Bench(tmp_path, {"main": Cleartext(tmp_path, spoil or {})}, {}, {})
        started = EncryptTrial(task, bench)
        started.setup()
        return started

    return start


def in_the_last_slot(change):
    def spoil(readings):
        readings[-1, -1] += change
        return readings

    return spoil


@pytest.mark.parametrize(
    ("scheme", "change"), [("ckks", 1e-5), ("ckks", np.nan), ("bfv", 1), ("bgv", 1e-9)]
)
def test_one_wrong_slot_is_a_wrong_answer(trial, scheme, change):
    with pytest.raises(Wrong, match="a fresh ciphertext decrypts to"):
        trial(spoil={"run": in_the_last_slot(change)}, scheme=scheme).run("vanilla", 0)


def test_noise_is_tolerated_and_reported(trial):
    metrics = trial(spoil={"run": in_the_last_slot(1e-8)}).run("vanilla", 0)
    assert metrics["max_error"].value == pytest.approx(1e-8)


@pytest.mark.parametrize("pivots", [2, 3, 8, 9])
def test_raches_noise_bound_covers_the_worst_coins(pivots):
    def variance(again, *coins):
        weights = (own - 2 * above for own, above in itertools.pairwise([0, *coins, 0]))
        return (1 + again) ** 2 + sum(weight**2 for weight in weights)

    worst = max(itertools.starmap(variance, itertools.product((0, 1), repeat=pivots)))
    encoding = Encoding(EncryptParams(), pivots, 40)
    one_encryption = encoding.noise_bound("zinc") / math.sqrt(2)
    allowed = (encoding.noise_bound("rache") / one_encryption) ** 2
    assert worst <= round(allowed, 9) < worst + 2


def test_a_ciphertext_that_decrypts_but_cannot_be_multiplied_is_wrong(trial):
    assert trial().finish("vanilla")["product_error"] == 0
    with pytest.raises(Wrong, match="or that ×"):
        trial(spoil={"compute": in_the_last_slot(1e-3)}).finish("vanilla")


def test_an_answer_that_leaves_out_a_value_fails(trial):
    with pytest.raises(BackendError, match="not 4 rows"):
        trial(spoil={"run": lambda readings: readings[1:]}).run("vanilla", 0)


def test_a_total_is_modelled_only_where_it_comes_from_a_sample(trial):
    sampled = trial(range(10), sample=2)
    for variant, basis in (("vanilla", "modelled"), ("packed", None)):
        metrics = sampled.run(variant, 0)
        assert metrics["encrypt_cpu"] == 1
        assert (metrics["total_cpu"].value, metrics["total_cpu"].basis) == (10, basis)
        assert metrics["total_bytes"].value == 1000


def test_the_fractions_that_rache_drops_count_as_its_error(trial):
    error = trial([1.25, 7.75]).run("rache", 0)["max_error"]
    assert (error.value, error.note) == (0.75, "Rache drops fractions")


def test_leakage_is_never_passed_for_want_of_an_export(trial):
    with pytest.raises(Skip, match="does not offer the step 'export'"):
        trial(leakage=True)
