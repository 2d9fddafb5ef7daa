"""Where the harness is, and the files that ship with it."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]


def shipped(name: str = "") -> Path:
    """The Snakefile, workflows, impls, configs or datasets, in a checkout or an installed wheel."""
    bundle = PACKAGE / "bundle"
    return (bundle if bundle.is_dir() else PACKAGE.parents[1]) / name
