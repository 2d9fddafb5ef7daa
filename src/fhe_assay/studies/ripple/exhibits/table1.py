"""Table 1: error and time of each method on seven functions."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from fhe_assay.exhibits.api import (
    Claim,
    Estimate,
    Label,
    Results,
    Table,
    geometric_mean,
    missing,
    published,
)
from fhe_assay.records.spread import Spread
from fhe_assay.studies.ripple.exhibits._paper import (
    BOTH_SIGNS,
    FUNCTIONS,
    MODEL,
    NOT_THEIRS,
    PRECISION_BITS,
    at_most_threads,
    encrypting,
    least_on_enough_threads,
    margins,
    on_enough_threads,
    span,
)

Cells = dict[str, Label | Estimate]
_AUTHORS = "paper-"
_POOLED = "a lookup's work is the same for every function, so this is the mean of the rows timed"
_OVERLAP = (
    "a few cores may not wholly overlap Haar's two lookups, so the interval also covers the ratio "
    "to half of its CPU time"
)
# The starred functions are tabulated this far from zero.
_REACH = 8
_METHODS = ("full", "quantized", "haar", "bior", "bior-fused")


def tabulate(results: Results) -> Table:
    rows = [
        row
        for word_bits in PRECISION_BITS
        for function in FUNCTIONS
        for row in _rows(_cases(results, function, word_bits), function, word_bits)
    ]
    return Table(
        "Table 1: error and time of one lookup",
        "Mean absolute error, sampled, from the bit-exact model, and the time of one encrypted "
        "lookup." + _findings(Table("", "", rows)),
        rows,
        [
            "Functions of x ≥ 0 use one table bit fewer than the paper's T, as its errors imply.",
            "1/x, 1/√x and log x (at W=24) are scored on x ≥ 1. σ, erf and tanh are tabulated on "
            "[−8, 8).",
            "For those three at W=24, the paper's quantisation drops half of the whole word, so "
            "its cells are 16 times as wide as Haar's. `on Haar's cells` compares like with like.",
            "A `paper-` variant follows the authors' program on a whole word. Its tables are "
            "narrower than those whose errors the paper gives, as theirs are.",
            "The paper's times are wall times on 48 virtual cores; only their ratios are compared.",
        ],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    if "function" not in claim.where:
        return _every_bior_time(results.select(backend=backend), claim)
    function, word_bits, variant = (claim.where[k] for k in ("function", "word_bits", "variant"))
    assert isinstance(word_bits, int)
    cases = _cases(results, str(function), word_bits).select(backend=backend)
    if not cases or (backend == MODEL) == ("least_threads" in claim.where):
        return None
    if backend == MODEL:
        own = _scored(cases, str(variant), whole_word="whole_word" in claim.where)
        both_signs = any(row.get("domain")[0] < 0 and not row.get("scored") for row in own)
        # The other tables err alike on both sides.
        return missing(BOTH_SIGNS) if both_signs and variant == "bior" else own.metric("mae")
    cases = _alone(cases)
    if not cases.select(variant=f"{_AUTHORS}{variant}"):
        return missing(NOT_THEIRS)
    word = _alone(results.select(backend=backend, precision_bits=PRECISION_BITS[word_bits]))
    return on_enough_threads(_pooled(word, str(variant), claim), cases, claim)


def _pooled(word: Results, method: str, claim: Claim) -> Estimate:
    rows = [row for _, row in word.groups("function")]
    timed, overlapped = (
        geometric_mean([_over_haar(row, method, claim, overlapped=each) for row in rows])
        for each in (False, True)
    )
    timed = timed.noted(f"{_POOLED}: {len(rows)}")
    if not (timed.interval and overlapped.interval):
        return timed
    ends = (*timed.interval, *overlapped.interval)
    wider = replace(timed, spread=Spread(timed.value, min(ends), max(ends)))
    return wider.noted(f"{_OVERLAP}, {overlapped.value:.3g}")


def _every_bior_time(results: Results, claim: Claim) -> Estimate | None:
    if not encrypting(results):
        return None
    if not results.select(variant=f"{_AUTHORS}bior"):
        return missing(NOT_THEIRS)
    parts = []
    for word_bits, function in product(PRECISION_BITS, FUNCTIONS):
        ours = _over_haar(_alone(_cases(results, function, word_bits)), "bior")
        parts += margins(ours, _papers_bior(results, f"{function}-{word_bits}"), claim)
    return least_on_enough_threads(parts, results, claim)


def _papers_bior(results: Results, row: str) -> float:
    seconds = results.facts["table1_seconds"][row]
    return float(seconds["bior"] / seconds["haar"])


def _findings(table: Table) -> str:
    pairs = [
        (ours.value, theirs.value)
        for row in table.rows
        if isinstance(ours := row.get("mean error"), Estimate)
        and isinstance(theirs := row.get("paper's error"), Estimate)
        and not (ours.missing or theirs.missing)
    ]
    near = sum(abs(ours / theirs - 1) <= 0.1 for ours, theirs in pairs)
    words = f" {near} of {len(pairs)} errors are within 10% of the paper's." * bool(pairs)
    if rounding := span(table.column("gain by rounding")):
        knots = span(table.column("gain by knots"))
        words += (
            f" Rounding to nearest divides the biorthogonal error by {rounding}, and the knots of "
            f"bior-fused divide what is left by {knots}."
        )
    return words


def _cases(results: Results, function: str, word_bits: int) -> Results:
    return results.select(function=function, precision_bits=PRECISION_BITS[word_bits])


def _scored(model: Results, variant: str, *, whole_word: bool = False) -> Results:
    """With the paper's flooring, and a table over the whole signed word or else a narrower one."""
    rows = [row for row in model.select(variant=variant) if not row.get("round_to_nearest")]
    return replace(model, rows=[r for r in rows if (r.get("domain")[0] < -_REACH) == whole_word])


def _alone(cases: Results) -> Results:
    """Without Algorithm 1."""
    return cases.select(symmetry=None)


def _over_haar(
    cases: Results, method: str, claim: Claim | None = None, *, overlapped: bool = False
) -> Estimate:
    time = at_most_threads(cases).metric
    ours, haar = (time("evaluate_wall", variant=_AUTHORS + name) for name in (method, "haar"))
    if overlapped:
        haar = time("evaluate_cpu", variant=f"{_AUTHORS}haar") / 2
    if not (claim and isinstance(count := claim.where.get("in_a_row"), int)):
        return ours / haar
    how = f"one lookup was timed and is counted {count} times, as in the authors' program"
    return (ours * count / haar).modelled(how, exactly=True)


def _rows(cases: Results, function: str, word_bits: int) -> Iterator[Cells]:
    model = cases.select(backend=MODEL)
    known = [variant.removeprefix(_AUTHORS) for variant in cases.values("variant")]
    for method in dict.fromkeys([*(each for each in _METHODS if each in known), *known]):
        cell = f"{function}-{word_bits}-{method}"
        row: Cells = {"W": word_bits, "function": FUNCTIONS[function], "method": method}
        if own := _scored(model, method):
            row["mean error"] = error = own.metric("mae")
            if claim := cases.claims.get(f"table1-error-{cell}"):
                row["paper's error"] = cases.published(claim.id)
                if "whole_word" in claim.where:
                    row["mean error"] = _scored(model, method, whole_word=True).metric("mae")
                    row["on Haar's cells"] = error
            if method == "bior-fused" and (nearest := model.select(round_to_nearest=True)):
                floored = _scored(model, "bior").metric("mae")
                row["gain by rounding"] = floored / nearest.metric("mae")
                row["gain by knots"] = nearest.metric("mae") / error
        timed = [
            _times(cases.select(backend=backend), method, f"{function}-{word_bits}")
            for backend in encrypting(cases)
        ]
        yield from [row | times for times in timed if times] or [row]


def _times(cases: Results, method: str, row: str) -> Cells:
    """By the authors' protocol where the run has it."""
    theirs = _AUTHORS + method
    variant = theirs if cases.select(variant=theirs) else method
    if not (own := _alone(cases).select(variant=variant)):
        return {}
    cells: Cells = {"timed as": variant, "backend": own.rows[0].backend}
    for threads in sorted(own.values("threads")):
        label = "1 thread" if threads == 1 else f"{threads} threads"
        cells[f"CPU, {label}"] = own.metric("evaluate_cpu", threads=threads)
        cells[f"wall, {label}"] = own.metric("evaluate_wall", threads=threads)
    claim = cases.claims.get(f"table1-time-{row}-{method}")
    if claim or method == "bior":
        ratio = _over_haar(_alone(cases), method, claim)
        cells["wall over Haar's"] = ratio if variant == theirs else missing(NOT_THEIRS)
        cells["paper's ratio"] = (
            cases.published(claim.id, "ratio")
            if claim
            else published(_papers_bior(cases, row), "ratio")
        )
    reduced = replace(cases, rows=[r for r in cases.select(variant=variant) if r.get("symmetry")])
    if reduced:
        cells["wall with our Algorithm 1"] = at_most_threads(reduced).metric("evaluate_wall")
    return cells
