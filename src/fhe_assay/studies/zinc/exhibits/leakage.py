"""What two checks read from each variant's ciphertexts without a key."""

from fhe_assay.exhibits.api import Claim, Estimate, Label, Results, Table
from fhe_assay.studies.zinc.exhibits._shared import largest
from fhe_assay.studies.zinc.leakage import CHECKS


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = [
        {
            "backend": row.backend,
            "scheme": row.get("scheme"),
            "ring degree": row.get("ring_degree"),
            "pivots": row.get("pivots"),
            "variant": row.variant,
            "secret values": row.metric("leakage_targets"),
            **{f"read by {check}": row.metric(f"recovered_by_{check}") for check in CHECKS},
            "security": row.security,
        }
        for row in results
    ]
    return Table(
        "Values read without a key",
        "The difference check subtracts one ciphertext of a known value. The span check finds the "
        "digits with which a ciphertext is a linear combination of several. Vanilla encryption is "
        "the control.",
        rows,
        ["Passing these two checks is no proof of security."],
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    """The largest share of secret values that a check read."""
    rows = results.select(backend=backend, **claim.where)
    if not rows:
        return None
    return largest(
        row.metric(f"recovered_by_{check}") / row.metric("leakage_targets")
        for row in rows
        for check in CHECKS
    )
