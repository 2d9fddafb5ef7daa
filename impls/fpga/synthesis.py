"""Loads a core into Yosys, and counts the cells of the result.

Each kind of component is mapped once and counted as often as it occurs. That gives the figures by
component in a fraction of the time of a flat run; nothing is optimised across their borders.
"""

import json
import shutil
from collections import Counter
from pathlib import Path
from typing import Any

from design import Design, run_tool


def components(design: Design) -> dict[str, str]:
    """The module of each row of the paper's Table 5. What lies outside them is `control`."""
    shared = {"ntt": "ntt_core", "twiddle": "twiddle_generator"}
    if design.core.tuned:
        return {"memory": "pair_memory", **shared, "prng": "tuned_randomness", "scaling": "scaler"}
    return {
        "memory": "poly_memory",
        **shared,
        "arithmetic": "multiply_add",
        "prng": "randomness",
        "scaling": "scaler",
    }


def yosys(folder: Path, *commands: str) -> None:
    (folder / "script.ys").write_text("\n".join(commands))
    run_tool("yosys", "-q", "-s", "script.ys", cwd=folder)


def elaborate(design: Design, folder: Path) -> list[str]:
    """Return the commands that load the design, with one module for each kind of component."""
    # Copies spare Yosys's script language any path with a space in it.
    names = [Path(shutil.copy(source, folder)).name for source in design.sources()]
    yosys(
        folder,
        f"read_slang --keep-hierarchy --top {design.top} {' '.join(design.overrides() + names)}",
        "tee -q -o modules.txt ls",
        "write_rtlil design.il",
    )
    modules = (folder / "modules.txt").read_text().split()
    commands = ["read_rtlil design.il"]
    # All instances of each of these have the same parameters, so one stands for the rest.
    for kind in (*components(design).values(), "butterfly", "mod_mul"):
        first = next(name for name in modules if name.startswith(f"{kind}$"))
        commands += [
            f"chtype -set {kind} t:{kind}$*",
            f"rename {first} {kind}",
            f"setattr -mod -set keep_hierarchy 1 {kind}",
        ]
    return [*commands, f"hierarchy -check -top {design.top}"]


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
