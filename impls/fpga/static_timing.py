"""The longest path through the gates of a mapped netlist, by ABC's static timer.

ABC times one flat network without registers. So the netlist is flattened here, in a fraction of the
time that Yosys takes, and cut at every flip-flop and memory: their own delays are not in the path.
"""

import itertools
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from design import run_tool

REGISTER = "register"
"""The attribute of the cells at which paths start and end."""
CONSTRAINTS = "constraints.txt"

Net = int | str
"""A number, or a constant such as "0"."""


class Network:
    """The gates of Yosys's JSON netlist, and the nets at which paths end."""

    def __init__(self, modules: dict[str, Any], top: str) -> None:
        self._modules = modules
        self._numbers: Iterator[int] = itertools.count()
        self._aliases: dict[Net, Net] = {}
        self._gates: list[tuple[str, dict[str, Net], str]] = []
        self._ends: list[Net] = []
        nets: dict[Net, Net] = {}
        self._add(top, nets)
        outputs = (p for p in modules[top]["ports"].values() if p["direction"] == "output")
        self._ends += [nets.get(bit, bit) for port in outputs for bit in port["bits"]]

    def _add(self, module: str, nets: dict[Net, Net]) -> None:
        """`nets` holds the global net of each of the module's own, at first only of its ports."""

        def net(bit: Net) -> Net:
            if isinstance(bit, int) and bit not in nets:
                nets[bit] = next(self._numbers)
            return nets.get(bit, bit)

        for cell in self._modules[module]["cells"].values():
            kind, directions = cell["type"], cell.get("port_directions", {})
            pins = {pin: [*map(net, bits)] for pin, bits in cell["connections"].items()}
            if kind in self._modules and "blackbox" not in self._modules[kind]["attributes"]:
                self._add(kind, self._connect(self._modules[kind]["ports"], pins))
            elif REGISTER in cell["attributes"]:
                self._ends += [n for pin in pins if directions[pin] == "input" for n in pins[pin]]
            elif pins:
                (output,) = (pin for pin in pins if directions[pin] == "output")
                self._gates.append((kind, {pin: bits[0] for pin, bits in pins.items()}, output))

    def _connect(self, ports: dict[str, Any], pins: dict[str, list[Net]]) -> dict[Net, Net]:
        """An output that repeats an input, another output or a constant is that same net."""
        inner: dict[Net, Net] = {}
        for pin in sorted(pins, key=lambda pin: ports[pin]["direction"] == "output"):
            for bit, outer in zip(ports[pin]["bits"], pins[pin], strict=False):
                if bit in inner or isinstance(bit, str):
                    self._aliases[outer] = inner.get(bit, bit)
                else:
                    inner[bit] = outer
        return inner

    def _name(self, net: Net) -> str:
        while net in self._aliases:
            net = self._aliases[net]
        return f"n{net}" if isinstance(net, int) else f"constant{net}"

    def blif(self) -> str:
        lines, driven, read = [], set[str](), set[str]()
        for kind, pins, output in self._gates:
            names = {pin: self._name(net) for pin, net in pins.items()}
            result = names.pop(output)
            inputs = " ".join(f"{pin}={name}" for pin, name in names.items())
            lines.append(f".gate {kind} {inputs} {output}={result}")
            driven.add(result)
            read.update(names.values())
        ends = driven.intersection(map(self._name, self._ends))
        ports = [f".inputs {' '.join(sorted(read - driven))}", f".outputs {' '.join(sorted(ends))}"]
        return "\n".join([".model gates", *ports, *lines, ".end\n"])


def longest_path_seconds(netlist: Path, top: str, libraries: list[str]) -> float:
    """From the library's delay tables, with the load of pins and none of wires."""
    network = Network(json.loads(netlist.read_text())["modules"], top)
    netlist.with_name("gates.blif").write_text(network.blif())
    first, *others = libraries
    commands = [f"read_lib -w {first}", *(f"read_lib -m -w {name}" for name in others)]
    commands += [f"read_constr {CONSTRAINTS}", "read_blif -n gates.blif", "topo", "stime -p"]
    report = run_tool("yosys-abc", "-s", "-c", "; ".join(commands), cwd=netlist.parent)
    netlist.with_name("timing.txt").write_text(report)
    if not (delay := re.search(r"Delay *= *([\d.]+) ps", report)):
        raise RuntimeError(f"ABC's timer reported no path: {report.strip()[-500:]}")
    return float(delay[1]) / 1e12
