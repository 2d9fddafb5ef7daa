"""Runs the RTL under Verilator's C++ bench, which is compiled on first use for each design."""

import fcntl
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from design import Design, run_tool
from numpy.typing import NDArray


class Simulator:
    def __init__(self, design: Design, build: Path) -> None:
        if not os.access(build, os.W_OK):
            build = shutil.copytree(build, Path("models").resolve(), dirs_exist_ok=True)
            build.chmod(0o700)
        name = f"bench-{design.log_n}-{design.butterflies}-{design.psi}"
        self.bench = build / name
        with (build / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            run_tool("make", "-s", "-C", build, name)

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
