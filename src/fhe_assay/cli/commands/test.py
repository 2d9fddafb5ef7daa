"""`assay test`."""

from typing import Annotated

import typer

from fhe_assay.system.errors import InputError, unknown
from fhe_assay.system.package import shipped

_PARTS = ("lint", "backends", "pytest")


def register(app: typer.Typer) -> None:
    app.command(context_settings={"ignore_unknown_options": True})(test)


def test(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[PYTEST ARGUMENT...]", show_default=False)
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also build and check every backend, and run every test.")
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="PART", help="All of lint, backends or pytest; repeatable."),
    ] = None,
) -> None:
    """In a checkout: run the linters, the type checker and the short tests."""
    from fhe_assay.selftest import runner, steps

    if not shipped("tests").is_dir():
        raise InputError("`assay test` needs a checkout: the installed package holds no tests")
    short = not (everything or only)
    parts = only or (("lint", "pytest") if short else _PARTS)
    for part in parts:
        if part not in _PARTS:
            raise InputError(f"--only: {unknown('part', part, _PARTS)}")
    failed = runner.run_logged(steps.lint_steps()) if "lint" in parts else []
    # Two at once, since downloads, links and most checks keep only one core busy.
    failed += runner.run_logged(steps.backend_steps(), at_once=2) if "backends" in parts else []
    if "pytest" in parts and not runner.succeeds(steps.pytest_step(arguments or [], short=short)):
        failed.append("pytest")
    passed = "The short checks passed; --all runs the rest." if short else "All checks passed."
    print(f"Failed: {', '.join(failed)}." if failed else passed)
    raise typer.Exit(1 if failed else 0)
