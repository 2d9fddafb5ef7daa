"""Fig. 6: bootstraps against the depth of the function."""

from fhe_assay.exhibits.api import (
    Claim,
    Estimate,
    Figure,
    Label,
    Results,
    Table,
    add_legend,
    draw_line,
)
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.exhibits._chains import PAPER_CHAIN, server_chain
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION, VARIANTS

_DEPTHS = range(1, 62, 3)
_HOW = "counted from the levels of the chain"


def tabulate(results: Results) -> Table:
    backend = _costs.reference_server(results)
    chains = {"paper": PAPER_CHAIN, backend: server_chain(results, backend)}
    rows: list[dict[str, Label | Estimate]] = [
        {
            "chain": f"{name}: {chain.levels} levels, {chain.refreshed} after a bootstrap",
            "depth": depth,
            **{v: _costs.counted(chain.bootstraps(v, depth), _HOW) for v in VARIANTS},
        }
        for name, chain in chains.items()
        if chain
        for depth in _DEPTHS
    ]
    return Table(
        "Bootstraps against depth",
        "For one ciphertext, on the paper's chain and on the one that our server uses.",
        rows,
        ["Boosted-Deflation equals Boost: it spends on decoding the levels that it first saves."],
    )


def plot(table: Table, figure: Figure) -> None:
    chains = table.distinct("chain")
    for axes, chain in zip(figure.subplots(1, len(chains), squeeze=False)[0], chains, strict=True):
        for style, variant in enumerate(VARIANTS):
            depths, counts = (table.column(name, chain=chain) for name in ("depth", variant))
            draw_line(axes, depths, counts, variant, style)
        axes.set(title=chain, xlabel="multiplicative depth", ylabel="bootstraps")
    add_legend(figure)


def measure(results: Results, claim: Claim, backend: str) -> Estimate | None:
    chain = server_chain(results, backend)
    if chain is None:
        return None
    how = f"{_HOW}, of which a bootstrap leaves {chain.refreshed} in {chain.levels}"
    return _costs.counted(chain.most_added(BOOSTED_DEFLATION), how)
