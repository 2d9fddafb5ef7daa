"""`assay study new`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from fhe_assay.kit.new_study import write_study


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Start a study of your own paper.", no_args_is_help=True)
    group.command()(new)
    app.add_typer(group, name="study")


def new(name: Annotated[str, Argument(metavar="NAME")]) -> None:
    """Write a working study into ./NAME: a workload, two variants, a table, a plot and a claim."""
    folder = write_study(name, Path())
    print(f"Wrote {folder}/. Its comments show where your variant and your claim go. To run it:")
    print(f"  assay run {name} --study-path {folder}")
