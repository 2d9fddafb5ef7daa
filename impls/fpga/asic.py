"""A core in standard cells. Memories stay unmapped, and are counted in bits."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from design import Design
from static_timing import CONSTRAINTS, REGISTER, longest_path_seconds
from synthesis import cells_within, elaborate, read_modules, yosys

NO_LOGIC = ("$mem", "$scopeinfo")
# Yosys's own script saves area first, which turns prefix adders back into chains of carries.
TIMED_MAPPING = "strash; &get -n; &dch; &nf; &put; topo; buffer -p; upsize; dnsize"
PREFIX_ADDERS = "-map +/choices/han-carlson.v -map +/techmap.v"


@dataclass(frozen=True)
class Library:
    """Liberty files, and what timing needs to know of their flip-flop; without that, no timing."""

    files: Sequence[Path]
    driving_cell: str = ""
    """A gate as strong as its output."""
    load_femtofarads: float = 0
    """Its data input."""


def install(library: Library, folder: Path) -> list[str]:
    """Copy the library into the folder, and return its files' names there."""
    names = [f"cells{number}.lib" for number in range(len(library.files))]
    for file, name in zip(library.files, names, strict=True):
        shutil.copy(file, folder / name)
    if library.driving_cell:
        (folder / "mapping.abc").write_text(TIMED_MAPPING)
        (folder / CONSTRAINTS).write_text(
            f"set_driving_cell {library.driving_cell}\nset_load {library.load_femtofarads}\n"
        )
    return names


def check_library(folder: Path, *mapping: str) -> None:
    """Map a one-bit counter, so that a bad library is refused by name and before the slow part."""
    (folder / "probe.v").write_text(
        "module probe(input c, d, output reg q); always @(posedge c) q <= q ^ d; endmodule"
    )
    try:
        yosys(folder, "read_verilog probe.v", "proc", *mapping)
    except RuntimeError as error:
        raise ValueError(f"the Liberty file cannot be used: {error}") from None


def synthesise_asic(design: Design, library: Library, folder: Path) -> dict[str, float]:
    return map_to_cells(elaborate(design, folder), design.top, library, folder)


def map_to_cells(loading: list[str], top: str, library: Library, folder: Path) -> dict[str, float]:
    """The logic's cell area in the library's unit, the memories' bits, and the longest path."""
    names, timed = install(library, folder), bool(library.driving_cell)
    reading = [f"read_liberty -lib {name}" for name in names]
    liberty = " ".join(f"-liberty {name}" for name in names)
    mapping = (
        f"techmap {PREFIX_ADDERS}" if timed else "techmap",
        "opt -fast",
        f"dfflibmap {liberty}",
        f"setattr -set {REGISTER} 1 t:* t:$_* %d",
        f"abc {liberty}" + f" -constr {CONSTRAINTS} -script mapping.abc" * timed,
    )
    if not timed:
        check_library(folder, *reading, *mapping)
    yosys(
        folder,
        *reading,
        *loading,
        f"synth -top {top} -flatten -run :fine",
        *mapping,
        "opt_clean",
        *(["write_json netlist.json"] if timed else []),
        "memory_unpack",
        f"tee -q -o cells.json stat -json -top {top} {liberty}",
    )
    totals = json.loads((folder / "cells.json").read_text())["design"]
    cells = cells_within(read_modules(folder / "cells.json"), top)
    unmapped = [cell for cell in cells if cell.startswith("$") and not cell.startswith(NO_LOGIC)]
    if unmapped or not totals.get("area"):
        raise RuntimeError(f"the Liberty file gives no area for: {', '.join(unmapped or cells)}")
    metrics = {"logic_area": totals["area"], "storage_bits": totals["num_memory_bits"]}
    if timed:
        metrics["logic_delay_seconds"] = longest_path_seconds(folder / "netlist.json", top, names)
    return metrics
