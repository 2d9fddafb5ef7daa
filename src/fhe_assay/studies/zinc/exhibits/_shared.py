"""What several of the study's exhibits compute or draw."""

from collections.abc import Iterable

from matplotlib.axes import Axes

from fhe_assay.exhibits.api import Estimate, Results, Table, draw_bars, greatest, missing


def time_ratio(case: Results, variant: str, baseline: str = "vanilla") -> Estimate:
    """Within one case, so that both times come from the same interleaved rounds."""
    times = [case.metric("encrypt_cpu", variant=name) for name in (variant, baseline)]
    return times[0] / times[1]


def largest(estimates: Iterable[Estimate]) -> Estimate:
    """Of those that are there; failing that, one that says why it is missing."""
    found = list(estimates) or [missing("not part of this run")]
    return greatest([each for each in found if not each.missing] or found[:1])


def bars(axes: Axes, table: Table, group: str, series: str, cell: str, **labels: str) -> None:
    """The column `cell`: a bar for each value of `series`, a group for each value of `group`."""
    groups = list(dict.fromkeys(table.column(group, **labels)))
    heights = {
        name: [largest(table.column(cell, **labels, **{group: g, series: name})) for g in groups]
        for name in table.distinct(series)
    }
    draw_bars(axes, groups, heights)
