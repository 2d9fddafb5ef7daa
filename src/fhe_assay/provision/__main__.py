"""For backend authors: `python -m fhe_assay.provision NAME [--checks] [-- COMMAND...]`."""

import argparse
import subprocess
import sys
from pathlib import Path

from fhe_assay.provision import disks
from fhe_assay.provision.backend import Backend
from fhe_assay.provision.build import ensure_built, ensure_tools, run_checks
from fhe_assay.provision.locks import cache_in_use, machine_lock
from fhe_assay.system.errors import AssayError
from fhe_assay.system.package import shipped


def main() -> int:
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backend", help="a built-in backend's name, or a folder")
    parser.add_argument("--checks", action="store_true", help="run its linters and unit tests")
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args(words[:split])
    built_in = shipped("impls") / given.backend
    backend = Backend.load(built_in if built_in.is_dir() else Path(given.backend))
    backend.check()
    if command := words[split + 1 :]:
        ensure_tools(backend)
        return subprocess.call(backend.expand(command), env=backend.environment(given.jobs))
    with cache_in_use(), machine_lock(alone=False):
        print(ensure_built(backend, given.jobs))
        if given.checks:
            run_checks(backend, given.jobs)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (AssayError, OSError) as error:
        sys.exit(disks.explain(error))
