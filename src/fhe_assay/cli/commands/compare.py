"""`assay compare`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

Run = Annotated[str, Argument(metavar="RUN", help="A run's name, or its folder in results/.")]


def register(app: typer.Typer) -> None:
    app.command()(compare)


def compare(
    before: Run,
    after: Run,
    threshold: Annotated[
        str, Option(metavar="SHARE", help="The growth that is a regression: 10% or 0.1.")
    ] = "10%",
    metric: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this metric; repeatable.")
    ] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write every ratio here.")] = None,
    workdir: Annotated[Path, Option(metavar="DIR", help="Where results/ is.")] = Path(),
) -> None:
    """Compare the second run with the first; exit with 1 on a regression."""
    from fhe_assay.cli import comparing, stored_runs

    share = comparing.parsed_share(threshold)
    runs = (stored_runs.named(name, workdir) for name in (before, after))
    raise typer.Exit(comparing.show(next(runs), next(runs), share, metric or [], csv))
