"""The cost model against the clock, on the circuits that were both modelled and run."""

from math import ceil

from fhe_assay.exhibits.api import Estimate, Label, Results, Row, Table, missing
from fhe_assay.studies.bridging.exhibits._common import circuit_name
from fhe_assay.studies.bridging.exhibits._gains import checks

_LONG_SECONDS = 1


def _percentile(errors: list[Estimate], share: float) -> Estimate:
    if not errors:
        return missing("no measured circuit took over a second")
    ranked = sorted(errors, key=lambda error: error.value)
    return ranked[ceil(share * len(ranked)) - 1].noted(f"circuits: {len(ranked)}")


def _error(predicted: Estimate, measured: Estimate) -> Estimate:
    return ((predicted / measured - 1) * 100).in_unit("%")


def _row(
    row: Row, what: str, predicted: Estimate, measured: Estimate
) -> dict[str, Label | Estimate]:
    return {
        "backend": row.backend,
        "circuit": circuit_name(row),
        "variant": what,
        "n": round(row.metric("ring_degree").value),
        "predicted": predicted,
        "measured": measured,
        "error": _error(predicted, measured),
    }


def tabulate(results: Results) -> Table:
    rows, errors = [], []
    for row in results.select(status="ok"):
        predicted, measured = row.metric("predicted_cpu"), row.metric("evaluate_cpu")
        if not predicted.missing and measured.basis == "measured":
            rows.append(_row(row, row.variant, predicted, measured))
            is_long = measured.value > _LONG_SECONDS
            errors += [_error(predicted, measured).map(abs)] if is_long else []
    for case, predicted, timed in checks(results):
        bridged = case.select(variant="bridged").rows[0]
        rows.append(_row(bridged, "gain from bridging", predicted, timed))
    for name, share in (("median", 0.5), ("90th percentile", 0.9)):
        rows.append({"circuit": f"{name}, over a second", "error": _percentile(errors, share)})
    return Table(
        "Error of the cost model",
        "Predicted CPU time is the circuit's gates times unit costs, which a separate small "
        "circuit measures in the same case, at each modulus level. The summary rows are of the "
        "times, and ignore signs.",
        rows,
    )
