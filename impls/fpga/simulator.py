"""Runs the RTL under Verilator's C++ bench, which is compiled for one design.

As a program, `simulator.py BUILD_FOLDER JOBS` compiles the benches that are kept in the cache.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from design import PAPER_BUTTERFLIES, Design, run_tool
from numpy.typing import NDArray

from fhe_assay.studies.deflation.hardware.design import TUNED
from fhe_assay.studies.deflation.ring import default_psi
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION

# Those that most cases use. Any other design costs its case several seconds.
KEPT_DESIGNS = [
    Design(n, PAPER_BUTTERFLIES, default_psi(n), variant)
    for variant, degrees in ((BOOSTED_DEFLATION, (2**12, 2**16)), (TUNED, (2**10, 2**12, 2**16)))
    for n in degrees
]


def bench_name(design: Design) -> str:
    ports = f"-{design.core.port_bits}" if design.core.tuned else ""
    return f"bench-{design.log_n}-{design.butterflies}-{design.psi}{ports}"


def compile_in_scratch(name: str, build: Path) -> Path:
    """The build folder is only read at run time."""
    folder = Path("models").resolve()
    if not folder.exists():
        folder.mkdir()
        for source in build.iterdir():
            (folder / source.name).symlink_to(source)
    run_tool("make", "-s", name, cwd=folder)
    return folder / name


class Simulator:
    def __init__(self, design: Design, build: Path) -> None:
        self.design, name = design, bench_name(design)
        self.bench = build / name if (build / name).exists() else compile_in_scratch(name, build)

    def run(
        self, operation: str, shift: int, polynomials: NDArray[Any], seeds: bytes = b""
    ) -> tuple[NDArray[np.uint64], dict[str, float]]:
        """Do one operation for each row of polynomials; return the words out and one's cycles."""
        if shift < 0:
            raise ValueError(f"the values have {-shift} more fraction bits than the scale")
        with tempfile.TemporaryDirectory(dir=".") as name:
            folder = Path(name)
            np.save(folder / "input.npy", np.ascontiguousarray(polynomials, np.uint64))
            np.save(folder / "seeds.npy", np.frombuffer(seeds, np.uint8))
            lines = run_tool(self.bench, operation, str(shift), folder).splitlines()
            cycles = {f"{phase}_cycles": float(n) for phase, n in map(str.split, lines)}
            return np.load(folder / "output.npy"), cycles


if __name__ == "__main__":
    run_tool("make", "-s", "-j", sys.argv[2], *map(bench_name, KEPT_DESIGNS), cwd=Path(sys.argv[1]))
