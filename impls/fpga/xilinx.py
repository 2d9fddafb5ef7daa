"""A core in the cells of Xilinx's 7 series."""

import re
from collections import Counter
from pathlib import Path

from design import Design
from synthesis import cells_within, components, elaborate, read_modules, yosys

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
        f"synth_xilinx -family xc7 -top {design.top} -flatten -noiopad -noclkbuf -abc9",
        "tee -q -o cells.json stat -json",
        "setattr -mod -unset keep_hierarchy",
        "flatten",
        "opt_clean",
        # Synthesis leaves the library without the timing of its carry chains.
        "read_verilog -overwrite -lib -specify +/xilinx/cells_sim.v",
        "tee -q -o timing.txt sta",
    )
    modules = read_modules(folder / "cells.json")
    metrics = xilinx_resources(cells_within(modules, design.top))
    top_cells = modules[design.top]["num_cells_by_type"]
    own_cells = Counter({cell: n for cell, n in top_cells.items() if cell not in modules})
    parts = {part: cells_within(modules, module) for part, module in components(design).items()}
    for part, cells in (parts | {"control": own_cells}).items():
        metrics |= {f"{part}_{name}": n for name, n in xilinx_resources(cells).items()}
    arrival = re.search(r"Latest arrival time in .* is (\d+)", (folder / "timing.txt").read_text())
    if not arrival:
        raise RuntimeError("Yosys's sta reported no path")
    return metrics | {"logic_delay_seconds": int(arrival[1]) / 1e12}
