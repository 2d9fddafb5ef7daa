"""Lets Snakemake and its jobs, which run in the work folder, import this copy of the harness."""

import os

from fhe_assay.layout import PACKAGE, shipped
from fhe_assay.provision.aliases import plain


def python_settings() -> dict[str, str]:
    """Nothing for an installed package: its neighbours must not reach a backend's own Python."""
    if shipped().is_relative_to(PACKAGE):
        return {}
    folder = plain(PACKAGE.parent) if os.pathsep in str(PACKAGE) else PACKAGE.parent
    search = [str(folder), *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    return {"PYTHONPATH": os.pathsep.join(dict.fromkeys(filter(None, search)))}
