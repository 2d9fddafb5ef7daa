"""The cost model against the clock, on the circuits that were both modelled and run."""

from math import ceil

from fhe_assay.exhibits.api import Estimate, Label, Results, Table, missing
from fhe_assay.studies.bridging.exhibits._common import circuit_name

_LONG_SECONDS = 1


def _percentile(errors: list[Estimate], share: float) -> Estimate:
    if not errors:
        return missing("no measured circuit took over a second")
    ranked = sorted(errors, key=lambda error: error.value)
    return ranked[ceil(share * len(ranked)) - 1].noted(f"circuits: {len(ranked)}")


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = []
    errors = []
    for row in results.select(status="ok"):
        predicted, measured = row.metric("predicted_cpu"), row.metric("evaluate_cpu")
        if predicted.missing:
            continue
        error = ((predicted / measured - 1) * 100).in_unit("%")
        errors += [error.map(abs)] if measured.value > _LONG_SECONDS else []
        rows.append(
            {
                "backend": row.backend,
                "circuit": circuit_name(row),
                "variant": row.variant,
                "n": round(row.metric("ring_degree").value),
                "predicted": predicted,
                "measured": measured,
                "error": error,
            }
        )
    for name, share in (("median", 0.5), ("90th percentile", 0.9)):
        rows.append({"circuit": f"{name}, over a second", "error": _percentile(errors, share)})
    return Table(
        "Error of the cost model",
        "Predicted CPU time is the circuit's gates times unit costs, which a separate small "
        "circuit measures in the same case, at each modulus level. The summary rows ignore signs.",
        rows,
    )
