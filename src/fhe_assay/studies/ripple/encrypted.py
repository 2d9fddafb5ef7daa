"""What the three workloads share: the variants, and tables loaded into a backend and checked."""

from collections.abc import Callable
from typing import Any

import numpy as np

from fhe_assay.api import Bench, Forecast, Metric, Reply, Skip, Variant, Wrong
from fhe_assay.formulas.fixedpoint import Codes
from fhe_assay.studies.ripple import cost
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import Problem
from fhe_assay.studies.ripple.reduction import Window
from fhe_assay.studies.ripple.tables import UnavailableError, full_table_objection

AUTHORS = {
    "paper-full": Variant("as the authors' program: one lookup, as wide as the input"),
    "paper-quantized": Variant("as the authors' program: one lookup, as wide as its index"),
    "paper-haar": Variant("as the authors' program: two lookups side by side"),
    "paper-bior": Variant("as the authors' program: narrow knots, and the library's products"),
}
VARIANTS = {
    "full": Variant("an entry for every input: the paper's baseline"),
    "quantized": Variant("the top bits index the function's value at the start of each cell"),
    "haar": Variant("the top bits index the function's mean over each cell"),
    "db2": Variant("three Daubechies coefficients; cleartext only, as in the paper"),
    "bior": Variant("two lookups of biorthogonal knots, two products and a sum"),
    "bior-slope": Variant("value plus slope times offset, in the library's own operations"),
    "haar-tuned": Variant("ours: the table of `haar`, with our circuit bootstrap of its index"),
    "bior-fused": Variant("ours: value plus slope times offset, as a sum of tables on one index"),
} | AUTHORS
FULL = ("full", "paper-full")
# Their work falls into at least two equal parts, which run side by side.
_IN_HALVES = ("bior", "haar-tuned", "bior-fused", "paper-haar", "paper-bior")
SAMPLED = "sampled"
MODEL_FORECAST = Forecast(round_seconds=0.2, memory_gb=0.8)


def method_of(variant: str) -> str:
    """An outside backend's own variant gets the baseline's table."""
    return variant if variant in VARIANTS else "full"


def simulated(value: float, unit: str | None = None, note: str = "") -> Metric:
    """A figure of the bit-exact model."""
    return Metric(value, unit, basis="simulated", note=note)


def require_equal(reply: Reply, expected: Codes, inputs: Codes, what: str) -> Codes:
    """The decrypted results, which must be the model's bit for bit."""
    results = reply.array("results", expected.shape)
    if (wrong := np.flatnonzero(results != expected)).size:
        first = wrong[0]
        raise Wrong(
            f"{wrong.size} of {expected.size} results differ from the model: {what} "
            f"{inputs[first]} gave {results[first]}, not {expected[first]}"
        )
    return results.astype(np.int64)


def skip_reason(problem: Problem, variant: str) -> str | None:
    is_full = method_of(variant) in FULL
    return full_table_objection(Window.of(problem).signal().bits) if is_full else None


def radix_forecast(
    problem: Problem, variant: str, table_bits: int, costs: cost.RadixCosts, threads: int
) -> Forecast:
    """Of one lookup on radix integers."""
    try:
        needs = cost.forecast_cost(problem, method_of(variant), table_bits)
    except UnavailableError:
        needs = cost.Cost(0)  # The trial skips it, with the reason.
    unit = costs.bootstrap_seconds
    keygen = costs.keygen_bootstraps * unit
    seconds = needs.seconds(unit) / (min(threads, 2) if variant in _IN_HALVES else 1)
    return Forecast(seconds, costs.key_gb + 1.5 * needs.table_gb, keygen)


class Tables:
    """Each variant's table, built and sent to the backend on first need."""

    def __init__(self, build: Callable[[str], Lookup], bench: Bench) -> None:
        self._build, self._bench = build, bench
        self._lookups: dict[str, Lookup] = {}
        self._loading: dict[str, dict[str, float]] = {}

    def __getitem__(self, variant: str) -> Lookup:
        if variant not in self._lookups:
            try:
                lookup = self._build(method_of(variant))
            except UnavailableError as error:
                raise Skip(str(error)) from None
            if self._bench.channels:
                arrays, args = lookup.table.arrays(), lookup.describe()
                reply = self._bench.backend().run(variant, arrays, args, step="load")
                self._loading[variant] = reply.measurements()
            self._lookups[variant] = lookup
        return self._lookups[variant]

    def facts(self, variant: str) -> dict[str, Any]:
        """The table's widths, and the time that the backend took to encode it."""
        table = self[variant].table
        widths = {"index_bits": table.index_bits, "output_bits": self[variant].outputs.bits}
        loading = self._loading.get(variant, {})
        return {name: simulated(bits) for name, bits in widths.items()} | loading
