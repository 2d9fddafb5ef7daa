"""One configuration of a core, and how its tools are started."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from fhe_assay.studies.deflation.hardware.design import Core, core_of
from fhe_assay.studies.deflation.ring import Q0

HERE = Path(__file__).resolve().parent
PAPER_BUTTERFLIES = 4


@dataclass(frozen=True)
class Design:
    """The parameters of `bd_core` or `tuned_core`, checked."""

    ring_degree: int
    butterflies: int
    psi: int
    variant: str

    def __post_init__(self) -> None:
        if self.ring_degree not in [2**bits for bits in range(6, 18)]:
            raise ValueError(f"ring degree {self.ring_degree} is not a power of two in 2^6..2^17")
        if self.butterflies not in (1, 2, 4, 8):
            raise ValueError(f"a core has 1, 2, 4 or 8 butterflies, not {self.butterflies}")
        if not 0 < self.psi < Q0 or pow(self.psi, self.ring_degree, Q0) != Q0 - 1:
            raise ValueError(f"psi {self.psi} is not a primitive {2 * self.ring_degree}-th root")

    @property
    def core(self) -> Core:
        return core_of(self.variant, self.butterflies)

    @property
    def log_n(self) -> int:
        return self.ring_degree.bit_length() - 1

    @property
    def top(self) -> str:
        return "tuned_core" if self.core.tuned else "bd_core"

    def overrides(self) -> list[str]:
        """The parameters as options, which Verilator and Yosys's slang front end spell alike."""
        return [
            f"-GLogN={self.log_n}",
            f"-GButterflies={self.butterflies}",
            f"-GPsi=64'd{self.psi}",
            *([f"-GPortBits={self.core.port_bits}"] if self.core.tuned else []),
        ]

    def sources(self) -> list[Path]:
        """Its RTL files, the packages first."""
        files = (HERE / "rtl").glob("**/*.sv" if self.core.tuned else "*.sv")
        return sorted(files, key=lambda path: (not path.stem.endswith("_pkg"), path.name))


def run_tool(*command: str | Path, cwd: Path | None = None) -> str:
    """Run a tool and return what it printed; on failure, raise with the end of that."""
    done = subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )
    if done.returncode:
        ending = (done.stderr.strip() or done.stdout.strip())[-1500:]
        raise RuntimeError(f"{Path(command[0]).name} exited with {done.returncode}: {ending}")
    return done.stdout
