"""What the study's figures share: bars by source, and captions that are worked out from cells."""

from collections.abc import Mapping, Sequence

from fhe_assay.exhibits.api import Axes, Estimate, Label, draw_bars, marked, missing

Cells = dict[str, Label | Estimate]
Rows = Sequence[Mapping[str, Label | Estimate]]
OURS, PAPER = "ours", "paper"


def cell(rows: Rows, heading: str, **labels: Label) -> Estimate:
    """Of the first row with these labels."""
    alike = (row for row in rows if all(row.get(key) == each for key, each in labels.items()))
    found = next(alike, {}).get(heading)
    return found if isinstance(found, Estimate) else missing("not part of this run")


def draw_by_source(axes: Axes, rows: Rows, heading: str, group: str = "approach") -> None:
    """A group for each approach that has this column, with the paper's bar beside ours."""
    drawn = [row for row in rows if not cell([row], heading).missing]
    groups, sources = (list(dict.fromkeys(str(r[k]) for r in drawn)) for k in (group, "source"))
    series = {
        source: [cell(drawn, heading, source=source, **{group: name}) for name in groups]
        for source in sources
    }
    draw_bars(axes, groups, series)
    if drawn:
        axes.set_yscale("log")


def finding(words: str, *numbers: Estimate) -> str:
    """A sentence of a caption, with the marks of its numbers; nothing if one of them is missing."""
    if any(each.missing for each in numbers):
        return ""
    modelled = any(each.basis == "modelled" for each in numbers)
    sentence = words.format(*(each.value for each in numbers))
    return marked(sentence, numbers, "modelled" if modelled else "") + ". "
