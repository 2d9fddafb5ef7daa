"""What several of the study's exhibits compute or draw."""

from collections.abc import Iterable, Mapping, Sequence

from matplotlib.axes import Axes

from fhe_assay.exhibits.api import (
    Estimate,
    Label,
    Results,
    Table,
    draw_bars,
    greatest,
    in_words,
    missing,
)

Cells = Mapping[str, Label | Estimate]


def time_ratio(case: Results, variant: str, baseline: str = "vanilla") -> Estimate:
    """Within one case, so that both times come from the same interleaved rounds."""
    times = [case.metric("encrypt_cpu", variant=name) for name in (variant, baseline)]
    return times[0] / times[1]


def largest(estimates: Iterable[Estimate]) -> Estimate:
    """Of those that are there; failing that, one that says why it is missing."""
    found = list(estimates) or [missing("not part of this run")]
    return greatest([each for each in found if not each.missing] or found[:1])


def first_timed(rows: Sequence[Cells], heading: str) -> str:
    """The first backend with a number in that column: in the study's order, the paper's."""
    timed = (r for r in rows if isinstance(cell := r.get(heading), Estimate) and not cell.missing)
    return next((str(row["backend"]) for row in timed), "")


def shares(table: Table, heading: str, variants: Sequence[str], **labels: Label) -> str:
    """For a caption: each variant's range in that column."""
    ranges = {name: in_words(table.column(heading, variant=name, **labels)) for name in variants}
    return "; ".join(f"{name} {words}" for name, words in ranges.items() if words)


def bars(
    axes: Axes, table: Table, group: str, cell: str, **labels: Label
) -> dict[str, list[float]]:
    """The column `cell`: a bar for each variant, a group for each value of `group`."""
    groups = list(dict.fromkeys(table.column(group, **labels)))
    heights = {
        name: [largest(table.column(cell, **labels | {group: g, "variant": name})) for g in groups]
        for name in table.distinct("variant")
    }
    return draw_bars(axes, groups, heights)
