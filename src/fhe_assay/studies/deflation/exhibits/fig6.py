"""Fig. 6: bootstraps against the depth of the function."""

from fhe_assay.exhibits.api import Figure, Results, Table, add_legend, draw_line
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.exhibits._chains import paper_chain, server_chain
from fhe_assay.studies.deflation.exhibits._panels import Cells, finding
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION, VARIANTS

_DEPTHS = range(1, 47)
_HOW = "counted from the levels of the chain"


def tabulate(results: Results) -> Table:
    backend = _costs.reference_server(results)
    found = {"the paper": paper_chain(results), backend: server_chain(results, backend)}
    chains = {name: chain for name, chain in found.items() if chain}
    rows: list[Cells] = []
    for name, chain in chains.items():
        counts = {depth: [chain.bootstraps(v, depth) for v in VARIANTS] for depth in _DEPTHS}
        rows += [
            {
                "chain": f"{name}: {chain.levels} levels, {chain.refreshed} after a bootstrap",
                "depth": depth,
                **{v: _costs.counted(n, _HOW) for v, n in zip(VARIANTS, each, strict=True)},
            }
            for depth, each in counts.items()
            if each != counts.get(depth - 1) or depth == _DEPTHS[-1]
        ]
    most = (_costs.counted(chain.most_added(BOOSTED_DEFLATION), _HOW) for chain in chains.values())
    where = " and ".join(f"{{:.0f}} on the chain of {name}" for name in chains)
    return Table(
        "Bootstraps against depth",
        finding(f"The bootstraps that Boosted-Deflation adds are at most {where}", *most)
        + "For one ciphertext; a row holds up to the depth of the next.",
        rows,
        [
            "The paper's caption gives Boosted-Deflation a lower offset than Boost. With the "
            "answer's decoding they are equal: it spends on that the levels that it first saves.",
            "The paper's bound of two is for a bootstrap that leaves half the chain. Ours spends "
            "its modulus on precision, so it does not test that bound.",
        ],
    )


def plot(table: Table, figure: Figure) -> None:
    chains = table.distinct("chain")
    for axes, chain in zip(figure.subplots(1, len(chains), squeeze=False)[0], chains, strict=True):
        for style, variant in enumerate(VARIANTS):
            depths, counts = (table.column(name, chain=chain) for name in ("depth", variant))
            apart = 0.05 * (style - len(VARIANTS) // 2)
            draw_line(axes, depths, [count + apart for count in counts], variant, style)
        for line in axes.lines:
            line.set(drawstyle="steps-post", markersize=2.5)
        axes.set(title=chain, xlabel="multiplicative depth")
        axes.locator_params(axis="y", integer=True)
    figure.axes[0].set(ylabel="bootstraps (equal lines are set apart)")
    add_legend(figure)
