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
        f"{_finding(results)}The difference check subtracts one ciphertext of a known value. The "
        "span check finds the digits with which a ciphertext is a linear combination of several. "
        "Vanilla encryption is the control.",
        rows,
        ["Passing these two checks is no proof of security."],
    )


def _finding(results: Results) -> str:
    read, unread = [], []
    for (variant,), rows in results.groups("variant"):
        if not (share := _share_read(rows)).missing:
            if share.value:
                read.append(f"{share.value:.0%} from {variant}")
            else:
                unread.append(variant)
    parts = [*read, *[f"nothing from {', '.join(unread)}"] * bool(unread)]
    return (
        f"Of a case's secret values, the checks read up to: {'; '.join(parts)}. " if parts else ""
    )


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    """The largest share of secret values that a check read."""
    rows = results.select(backend=backend, **claim.where)
    return _share_read(rows) if rows else None


def _share_read(rows: Results) -> Estimate:
    return largest(
        row.metric(f"recovered_by_{check}") / row.metric("leakage_targets")
        for row in rows
        for check in CHECKS
    )
