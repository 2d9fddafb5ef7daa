"""The option `--study-path`, which several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

StudyPath = Annotated[
    list[Path] | None,
    Option(metavar="DIR", help="A study's folder; repeatable."),
]
