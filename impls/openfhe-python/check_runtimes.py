"""Fails if the wheel takes a compiler's runtime from outside the toolchain that is named."""

import sys
from pathlib import Path

import openfhe

toolchain = Path(sys.argv[1]).resolve()
lines = Path("/proc/self/maps").read_text().splitlines()
mapped = {Path(line.split(maxsplit=5)[-1]) for line in lines}
for runtime in ("libgomp", "libstdc++", "libgcc_s"):
    found = [path for path in mapped if path.name.startswith(runtime)]
    if not found or not all(path.is_relative_to(toolchain) for path in found):
        sys.exit(f"OpenFHE {openfhe.__version__} takes {runtime} from {found}, not {toolchain}")
