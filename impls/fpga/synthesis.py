"""Area and delay from Yosys: Xilinx 7-series cells, or standard cells from a Liberty file.

Each kind of component is mapped once and counted as often as it occurs. That gives the figures by
component in a fraction of the time of a flat run; nothing is optimised across their borders.
"""

import json
import re
import shutil
from collections import Counter
from pathlib import Path
from typing import Any

from design import TOP, Design, rtl_sources, run_tool

# The rows of the paper's Table 5. What lies outside them is reported as `control`.
COMPONENTS = {
    "memory": "poly_memory",
    "ntt": "ntt_core",
    "twiddle": "twiddle_generator",
    "arithmetic": "multiply_add",
    "prng": "randomness",
    "scaling": "scaler",
}
# All instances of each of these have the same parameters, so one stands for the rest.
MAPPED_ONCE = (*COMPONENTS.values(), "butterfly", "mod_mul")

# Inverters, shift registers and distributed RAM occupy LUTs too. A half block is half a RAMB36.
XILINX_CELLS: dict[str, dict[str, float]] = {
    "lut": {
        **{f"LUT{inputs}": 1 for inputs in range(1, 7)},
        **{"INV": 1, "SRL16E": 1, "SRLC32E": 1, "RAM32M": 4, "RAM64M": 4},
        **{"RAM32X1D": 2, "RAM64X1D": 2, "RAM128X1D": 4},
    },
    "ff": {"FDRE": 1, "FDSE": 1},
    "dsp": {"DSP48E1": 1},
    "bram": {"RAMB36E1": 1, "RAMB18E1": 0.5},
}
UNCOUNTED_CELLS = {"CARRY4", "MUXF7", "MUXF8", "BUFG", "$scopeinfo"}
NO_LOGIC = ("$mem", "$scopeinfo")
MAP_TO_CELLS = ("techmap", "opt -fast", "dfflibmap -liberty cells.lib", "abc -liberty cells.lib")


def yosys(folder: Path, *commands: str) -> None:
    (folder / "script.ys").write_text("\n".join(commands))
    run_tool("yosys", "-q", "-s", "script.ys", cwd=folder)


def elaborate(design: Design, folder: Path) -> list[str]:
    """Return the commands that load the design, with one module for each of MAPPED_ONCE."""
    # Copies spare Yosys's script language any path with a space in it.
    names = [Path(shutil.copy(source, folder)).name for source in rtl_sources()]
    yosys(
        folder,
        f"read_slang --keep-hierarchy --top {TOP} {' '.join(design.overrides() + names)}",
        "tee -q -o modules.txt ls",
        "write_rtlil design.il",
    )
    modules = (folder / "modules.txt").read_text().split()
    commands = ["read_rtlil design.il"]
    for kind in MAPPED_ONCE:
        first = next(name for name in modules if name.startswith(f"{kind}$"))
        commands += [
            f"chtype -set {kind} t:{kind}$*",
            f"rename {first} {kind}",
            f"setattr -mod -set keep_hierarchy 1 {kind}",
        ]
    return [*commands, f"hierarchy -check -top {TOP}"]


def read_modules(path: Path) -> dict[str, Any]:
    """What `stat -json` says of each module."""
    modules = json.loads(path.read_text())["modules"]
    return {name.lstrip("\\"): module for name, module in modules.items()}


def cells_within(modules: dict[str, Any], name: str) -> Counter[str]:
    """Count the primitive cells of a module and of all that it contains."""
    cells: Counter[str] = Counter()
    for kind, count in modules[name]["num_cells_by_type"].items():
        inner = cells_within(modules, kind) if kind in modules else {kind: 1}
        cells.update({cell: count * each for cell, each in inner.items()})
    return cells


def xilinx_resources(cells: Counter[str]) -> dict[str, float]:
    if unknown := set(cells).difference(UNCOUNTED_CELLS, *XILINX_CELLS.values()):
        raise RuntimeError(f"the netlist has cells of unknown cost: {', '.join(sorted(unknown))}")
    return {
        resource: sum(cost * cells[cell] for cell, cost in costs.items())
        for resource, costs in XILINX_CELLS.items()
    }


def synthesise_xilinx(design: Design, folder: Path) -> dict[str, float]:
    """LUT, FF, DSP and BRAM in all and for one of each component, and the longest logic path."""
    yosys(
        folder,
        *elaborate(design, folder),
        f"synth_xilinx -family xc7 -top {TOP} -flatten -noiopad -noclkbuf -abc9",
        "tee -q -o cells.json stat -json",
        "setattr -mod -unset keep_hierarchy",
        "flatten",
        "opt_clean",
        # Synthesis leaves the library without the timing of its carry chains.
        "read_verilog -overwrite -lib -specify +/xilinx/cells_sim.v",
        "tee -q -o timing.txt sta",
    )
    modules = read_modules(folder / "cells.json")
    metrics = xilinx_resources(cells_within(modules, TOP))
    top_cells = modules[TOP]["num_cells_by_type"]
    own_cells = Counter({cell: n for cell, n in top_cells.items() if cell not in modules})
    parts = {part: cells_within(modules, module) for part, module in COMPONENTS.items()}
    for part, cells in (parts | {"control": own_cells}).items():
        metrics |= {f"{part}_{name}": n for name, n in xilinx_resources(cells).items()}
    arrival = re.search(r"Latest arrival time in .* is (\d+)", (folder / "timing.txt").read_text())
    if not arrival:
        raise RuntimeError("Yosys's sta reported no path")
    return metrics | {"logic_delay_seconds": int(arrival[1]) / 1e12}


def check_library(folder: Path) -> None:
    """Map a one-bit counter, so that a bad library is refused by name and before the slow part."""
    (folder / "probe.v").write_text(
        "module probe(input c, d, output reg q); always @(posedge c) q <= q ^ d; endmodule"
    )
    try:
        yosys(folder, "read_liberty -lib cells.lib", "read_verilog probe.v", "proc", *MAP_TO_CELLS)
    except RuntimeError as error:
        raise ValueError(f"the Liberty file cannot be used: {error}") from None


def synthesise_asic(design: Design, liberty: Path, folder: Path) -> dict[str, float]:
    """The logic's cell area, in the library's unit, and the bits left to memory macros."""
    shutil.copy(liberty, folder / "cells.lib")
    check_library(folder)
    yosys(
        folder,
        "read_liberty -lib cells.lib",
        *elaborate(design, folder),
        f"synth -top {TOP} -flatten -run :fine",
        *MAP_TO_CELLS,
        "opt_clean",
        "memory_unpack",
        f"tee -q -o cells.json stat -json -top {TOP} -liberty cells.lib",
    )
    totals = json.loads((folder / "cells.json").read_text())["design"]
    cells = cells_within(read_modules(folder / "cells.json"), TOP)
    unmapped = [cell for cell in cells if cell.startswith("$") and not cell.startswith(NO_LOGIC)]
    if unmapped or not totals.get("area"):
        raise RuntimeError(f"the Liberty file gives no area for: {', '.join(unmapped or cells)}")
    return {"logic_area": totals["area"], "storage_bits": totals["num_memory_bits"]}
