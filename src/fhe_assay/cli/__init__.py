"""The `assay` command. Each module of `commands` adds its own subcommands."""

import importlib
import os
import pkgutil
import sys
from typing import Annotated

import typer

from fhe_assay import __version__
from fhe_assay.cli import commands
from fhe_assay.provision import disks
from fhe_assay.system.errors import AssayError, InputError
from fhe_assay.system.lifetime import collect_seldom


def main() -> None:
    if os.name != "posix":
        sys.exit("error: Windows is unsupported: use WSL, or the container (containers/)")
    collect_seldom()
    app = typer.Typer(
        help=f"fhe-assay {__version__}: puts FHE optimisation papers to the test.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_options)
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(app)
    try:
        app(prog_name="assay")
    except (AssayError, OSError) as error:
        print(f"error: {disks.explain(error)}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"fhe-assay {__version__}")
        raise typer.Exit


def _options(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Those that come before a command."""
