"""What several of the study's figures do with their tables."""

from fhe_assay.exhibits.api import Axes, Estimate, Figure, Label, Table, missing


def first_backend(table: Table) -> Label:
    """A figure of the paper shows one library; its table has them all."""
    backends: list[Label] = table.distinct("backend")
    return "seal" if "seal" in backends else backends[0]


def cell(table: Table, heading: str, **labels: Label) -> Estimate:
    return next(iter(table.column(heading, **labels)), missing("not part of this run"))


def panels(figure: Figure, names: list[str], height: float = 2) -> list[Axes]:
    """A titled panel with a logarithmic scale for each name, three to a row."""
    columns = min(3, len(names))
    rows = -(-len(names) // columns)
    figure.set_size_inches(7, 0.8 + height * rows)
    return [
        figure.add_subplot(rows, columns, place, title=name, yscale="log")
        for place, name in enumerate(names, 1)
    ]
