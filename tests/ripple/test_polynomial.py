"""The variant `polynomial`: its fit and chain, and each library's slots against them."""

from pathlib import Path

import numpy as np
import pytest
from ripple.live import started, trial_on

from fhe_assay.api import Bench, RlweKey, Task, Wrong, judge_keys
from fhe_assay.studies.ripple import polynomial
from fhe_assay.studies.ripple.ckks import Needs, chains
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.tables import UnavailableError
from fhe_assay.studies.ripple.workloads.lookup import WORKLOAD

GELU = {"function": "0.5*x*(1+erf(x/sqrt(2)))", "domain": (-8, 8)}
ONLY = ("polynomial",)


def task(**params):
    return Task(WORKLOAD.Params(**params), ("model",), ONLY)


@pytest.mark.parametrize(
    ("function", "domain", "error"),
    [
        ("tanh", (-8, 8), 1e-6),
        ("1/x", (1, 128), 1e-6),
        ("sqrt", (0, 128), 0.01),
        ("x", (3, 5), 1e-9),
    ],
)
def test_a_fit_meets_the_error_with_no_degree_to_spare(function, domain, error):
    problem = Problem(function=function, domain=domain)
    fitted, x = polynomial.fit(problem, error, None), np.linspace(*domain, 50_001)
    _, noise = fitted.chain(Needs.least(fitted.series.degree))
    assert np.abs(fitted.series(x) - problem(x)).max() <= fitted.bound <= error - noise
    lower = polynomial.expansion(problem).cut(int(0.75 * fitted.series.degree))
    assert np.abs(lower(x) - problem(x)).max() > error


@pytest.mark.parametrize("levels", range(1, 13))
def test_every_chain_is_at_128_bits(levels):
    keys = [
        RlweKey(ring_degree=chain.ring_degree, modulus_bits=chain.modulus_bits + 0.5)
        for needs in (Needs(levels=levels), Needs(levels=levels, special_bits=60))
        for chain in chains(needs)
    ]
    assert keys and judge_keys(keys)[0] == "128-bit"


def test_a_coarser_error_gets_a_smaller_ring():
    def ring(error):
        trial = WORKLOAD.start(
            task(function="exp(x)", domain=(0, 1), max_error=error), Bench(Path(), {}, {}, {})
        )
        return trial.finish("polynomial")["ring_degree"].value

    assert [ring(error) for error in (0.5, 1e-4, 1e-9)] == [4096, 8192, 16384]


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"function": "relu(x)", "max_error": 1e-4}, "too deep"),
        ({"function": "exp(-(1e6*(x-0.3))^2)", "max_error": 0.1}, "was proved to meet"),
        ({"function": "1/(8-x)", "degree": 9}, "not finite"),
        ({"function": "x", "table_bits": 4}, "needs max_error or degree"),
    ],
)
def test_it_declines_with_the_cause(params, cause):
    assert cause in WORKLOAD.skip_reason(task(domain=(-8, 8), **params), "polynomial")


def test_an_error_below_the_noise_is_declined():
    series = polynomial.expansion(Problem(**GELU)).cut(63)
    with pytest.raises(UnavailableError, match="noise may add"):
        polynomial.Fit(series, 0, 1e-12).chain(Needs.least(63))


@pytest.fixture(scope="module", params=["lattigo", "seal", "openfhe-python"])
def library(request, tmp_path_factory):
    with started(request.param, tmp_path_factory.mktemp("ckks"), ONLY) as channel:
        yield channel


def checked(library, workload, **params):
    """The trial raises Wrong unless every slot is within the noise bound."""
    trial = trial_on(library, workload, ONLY, **params)
    metrics = {**trial.run("polynomial", 0), **trial.finish("polynomial")}
    key = library.keys["polynomial"][-1]
    assert (judge_keys([key])[0], key.ring_degree) == ("128-bit", metrics["ring_degree"].value)
    return metrics


@pytest.mark.native
@pytest.mark.parametrize("degree", [1, 2, 3, 5, 6, 8, 13, 14, 17, 27, 32])
def test_the_steepest_series_of_each_shape(library, degree):
    """T_k amplifies noise the most, and all its other terms are zero."""
    steepest = f"cos({degree}*acos(x))"
    trial = trial_on(library, "lookup", ONLY, function="x", domain=(-1, 1), degree=1)
    series = polynomial.expansion(Problem(function=steepest, domain=(-1, 1))).cut(degree)
    trial.loaded = polynomial.Loaded(polynomial.Fit(series, 0.1, None), trial.bench)
    trial.run("polynomial", 0)
    assert judge_keys(library.keys["polynomial"][-1:])[0] == "128-bit"


@pytest.mark.native
def test_several_ciphertexts_meet_the_error(library):
    metrics = checked(library, "lookup", **GELU, max_error=1e-4, values=9000)
    assert metrics["slots"].value < 9000
    assert 1e-5 < metrics["decrypted_error"].value <= metrics["max_error_bound"].value <= 1e-4


@pytest.mark.native
def test_a_series_that_is_slightly_off_is_wrong(library):
    trial = trial_on(library, "lookup", ONLY, function="sin(x)", domain=(-1, 1), degree=7)
    loaded = trial.loaded
    loaded.fit.series.coefficients[3] += 3 * loaded.noise
    polynomial.fit.cache_clear()
    polynomial.expansion.cache_clear()
    with pytest.raises(Wrong, match="slots differ from the series"):
        trial.run("polynomial", 0)


@pytest.mark.native
def test_the_applications_are_as_accurate_as_haar(library):
    for workload, params in (
        ("logistic", {"attributes": 2, "word_bits": 12}),
        ("distance", {"elements": 3, "word_bits": 10, "precision_bits": 4}),
    ):
        metrics = checked(library, workload, **params)
        assert metrics["inputs_checked"].value == metrics["slots"].value
        table = trial_on(library, workload, **params)
        haar = Lookup.build(table.task.params.problem, "haar", table.task.params.index_bits)
        results = haar.outputs.decode(haar.evaluate(table.scene.scored.totals()))
        assert metrics["mae"].value <= 1.1 * table.scene.score(results)["mae"]
