"""`fetch_python.py VERSION FOLDER`: for the launcher, where no Python suits the requirements."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

import rattler


async def fetch(version: str, prefix: Path, scratch: Path) -> None:
    records = await rattler.solve(
        [os.environ.get("ASSAY_CONDA_CHANNEL") or "conda-forge"],
        [f"python {version}.* *_cp{version.replace('.', '')}"],  # Not the free-threaded build.
        gateway=rattler.Gateway(cache_dir=scratch / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        records,
        prefix,
        cache_dir=scratch / "packages",
        show_progress=False,
        # The prefix is pasted into Python's sources, which a quote in it would break. Python
        # finds its own files from its executable.
        alternative_target_prefix="/usr",
    )


if __name__ == "__main__":
    version, prefix = sys.argv[1], Path(sys.argv[2])
    with tempfile.TemporaryDirectory(dir=prefix.parent) as scratch:
        asyncio.run(fetch(version, prefix, Path(scratch)))
