"""The paper's words for our parameters, and what its claims on time ask of a run."""

from collections.abc import Iterable

from fhe_assay.exhibits.api import Claim, Estimate, Results, least, missing

MODEL = "model"
FUNCTIONS = {
    "sqrt": "√x",
    "reciprocal": "1/x",
    "rsqrt": "1/√x",
    "log2": "log x",
    "sigmoid": "σ(x)",
    "erf": "erf(x)",
    "tanh": "tanh(x)",
}
PRECISION_BITS = {24: 16, 32: 20}
"""k, by the word size W of Tables 1 and 2."""
BOTH_SIGNS = "this run scored it on both signs of x, and the paper on x ≥ 0"
NOT_THEIRS = "this run did not time the authors' protocol for it"


def encrypting(results: Results) -> list[str]:
    return [backend for backend in results.values("backend") if backend != MODEL]


def at_most_threads(results: Results) -> Results:
    return results.select(threads=max(results.values("threads"), default=1))


def on_enough_threads(ratio: Estimate, cases: Results, claim: Claim) -> Estimate:
    """A claim that rests on parallel work is not judged on fewer threads than it names."""
    needed, threads = claim.where["least_threads"], max(cases.values("threads"))
    assert isinstance(needed, int)
    if ratio.missing or threads >= needed:
        return ratio
    return missing(f"it needs {needed} threads; on {threads} the ratio is {ratio.value:.3g}")


def margins(ours: Estimate, theirs: float, claim: Claim) -> list[Estimate]:
    """Both are at least 1 just if ours is within the claim's share of theirs."""
    within = claim.where["within"]
    assert isinstance(within, float)
    return [ours / (theirs * (1 - within)), theirs * (1 + within) / ours]


def least_on_enough_threads(parts: list[Estimate], cases: Results, claim: Claim) -> Estimate:
    """One verdict for several cells, which holds only if each does."""
    needed, threads = claim.where["least_threads"], max(cases.values("threads"))
    assert isinstance(needed, int)
    if threads < needed:
        return missing(f"it needs {needed} threads; the exhibit has the times on {threads}")
    return least(parts)


def span(estimates: Iterable[Estimate], digits: int = 2) -> str:
    """The least and the greatest in words; empty where none is known."""
    values = [each.value for each in estimates if not each.missing]
    ends = (f"{float(f'{end(values):.{digits}g}'):,g}" for end in (min, max) if values)
    return " to ".join(dict.fromkeys(ends))
