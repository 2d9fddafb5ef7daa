"""`polynomial`: a function as a Chebyshev series on CKKS, with a value in each slot."""

import math
from dataclasses import asdict, dataclass
from functools import lru_cache

import numpy as np

from fhe_assay.api import Bench, Forecast, Metric, Reply, Skip, Variant, Wrong
from fhe_assay.formulas.enclosure import Enclosure
from fhe_assay.formulas.formula import Reals
from fhe_assay.studies.ripple.bound import on_fixed_point, on_reals
from fhe_assay.studies.ripple.chebyshev import MAX_DEGREE, Expansion, Series, fit_bound
from fhe_assay.studies.ripple.ckks import Chain, Needs, chains
from fhe_assay.studies.ripple.cost import RadixCosts
from fhe_assay.studies.ripple.encrypted import simulated
from fhe_assay.studies.ripple.problem import NotFiniteError, Problem
from fhe_assay.studies.ripple.tables import UnavailableError
from fhe_assay.system.digits import rounded_up

POLYNOMIAL = "polynomial"
VARIANT = Variant("a Chebyshev series on CKKS, for thousands of values at once")
# Of `max_error`, what is left for noise; with a given degree, of the error of the fit.
_NOISE_SHARE = 1 / 8
_PROOFS = 4


@dataclass(frozen=True)
class Fit:
    series: Series
    bound: float
    """Proved, for every scored input."""
    max_error: float | None

    def chain(self, needs: Needs) -> tuple[Chain, float]:
        """The smallest ring that meets the error, and the bound on its noise."""
        noises = {chain: chain.noise_bound(self.series) for chain in chains(needs)}
        if not noises:
            raise UnavailableError(f"no 128-bit ring holds {needs.levels} levels")
        allowed = self.max_error - self.bound if self.max_error else self.bound * _NOISE_SHARE
        quietest = min(noises, key=noises.__getitem__)
        chain = next((chain for chain, noise in noises.items() if noise <= allowed), None)
        if chain is None and self.max_error:
            raise UnavailableError(
                f"at degree {self.series.degree}, noise may add {rounded_up(noises[quietest])}"
            )
        return chain or quietest, noises[chain or quietest]


def interval(problem: Problem) -> tuple[float, float]:
    low, high = problem.scored or problem.domain
    return max(low, problem.domain[0]), min(high, problem.domain[1])


@lru_cache(maxsize=16)
def expansion(problem: Problem) -> Expansion:
    try:
        return Expansion.of(problem, *interval(problem))
    except NotFiniteError:
        raise UnavailableError("the function is not finite throughout, ends included") from None


@lru_cache(maxsize=64)
def fit(problem: Problem, max_error: float | None, degree: int | None) -> Fit:
    """Of the given degree, or else of the least that is found and proved to meet the error."""
    whole = expansion(problem)
    if max_error is None:
        assert degree is not None
        series = whole.cut(degree)
        error = max(whole.error(degree), series.size * 2.0**-36)
        bound = fit_bound(series, _enclosure(problem, error), error)
        if not math.isfinite(bound):
            raise UnavailableError("no bound can be proved: the function may have a pole")
        return Fit(series, bound, None)
    allowed = max_error * (1 - _NOISE_SHARE)
    # The proof adds a little to what the samples show.
    degree = whole.least_degree(0.95 * allowed)
    if degree > MAX_DEGREE:
        levels = MAX_DEGREE.bit_length()
        raise UnavailableError(f"too deep: it needs a degree over {MAX_DEGREE} ({levels} levels)")
    for _ in range(_PROOFS):
        bound = fit_bound(whole.cut(degree), _enclosure(problem, max_error), max_error)
        if bound <= allowed:
            return Fit(whole.cut(degree), bound, max_error)
        if degree == MAX_DEGREE:
            break
        degree = min(math.ceil(degree * min(1.05 * bound / allowed, 8)), MAX_DEGREE)
    raise UnavailableError(f"no degree up to {MAX_DEGREE} was proved to meet {max_error:g}")


def _enclosure(problem: Problem, error: float) -> Enclosure:
    if problem.singularities:  # Only their own inputs have the declared values.
        return on_fixed_point(problem, error)
    return on_reals(problem.formula, *interval(problem), error)


def forecast(chain: Chain, degree: int, ciphertexts: int) -> Forecast:
    seconds = chain.units(degree) * RadixCosts().bootstrap_seconds
    # Encrypting, decrypting and checking take about as long again.
    return Forecast(2 * seconds * ciphertexts + 0.05, chain.memory_gb, 0.2 + seconds)


class Loaded:
    """A fit with its chain, in the backend if there is one."""

    def __init__(self, fitted: Fit, bench: Bench, more_levels: int = 0) -> None:
        self.fit, self._bench = fitted, bench
        series = fitted.series
        needs = Needs.least(series.degree)
        if bench.channels:
            reply = bench.backend().run(POLYNOMIAL, args={"degree": series.degree}, step="plan")
            said = {key: reply.details[key] for key in reply.details.keys() & Needs.model_fields}
            needs = Needs.model_validate(said)
        try:
            needs = needs.model_copy(update={"levels": needs.levels + more_levels})
            self.chain, self.noise = fitted.chain(needs)
        except UnavailableError as error:
            raise Skip(str(error)) from None
        self._loading: dict[str, float] = {}
        if bench.channels:
            arrays = {"coefficients": series.coefficients / series.size}
            reply = bench.backend().run(POLYNOMIAL, arrays, asdict(self.chain), step="load")
            self._loading = reply.measurements()

    def checked(self, reply: Reply, x: Reals) -> Reals:
        """The decrypted results. Every slot must be within the noise bound of the series."""
        series = self.fit.series
        results, expected = reply.array("results", (x.size,)) * series.size, series(x.ravel())
        if (wrong := np.flatnonzero(~(np.abs(results - expected) <= self.noise))).size:
            first = wrong[0]
            raise Wrong(
                f"{wrong.size} of {x.size} slots differ from the series by over {self.noise:.3g}: "
                f"x = {x.flat[first]:.9g} gave {results[first]:.9g}, not {expected[first]:.9g}"
            )
        return np.asarray(results, dtype=np.float64)

    def facts(self) -> dict[str, float | Metric]:
        chain, fitted = self.chain, self.fit
        counts = {
            "degree": fitted.series.degree,
            "depth": chain.levels,
            "ring_degree": chain.ring_degree,
            "slots": chain.slots,
            "scale_bits": chain.scale_bits,
        }
        facts = {name: simulated(count) for name, count in counts.items()}
        facts["fit_error_bound"] = simulated(float(rounded_up(fitted.bound)), unit="")
        facts["max_error_bound"] = simulated(
            float(rounded_up(fitted.bound + self.noise)), "", "its part for noise is statistical"
        )
        return {**facts, **self._loading}
