"""The backend `fpga`: main.py BUILD_FOLDER."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from assay_backend import Call, Runner, serve
from client import Client
from design import Design, run_tool
from simulator import Simulator
from synthesis import synthesise_asic, synthesise_xilinx


def simulate(simulator: Simulator, call: Call) -> None:
    seeds = call.array("seeds").tobytes() if call.step == "encrypt" else b""
    words, cycles = simulator.run(call.step, call.args["shift"], call.array("words"), seeds)
    call.output("words", words)
    call.metrics |= cycles


def synthesise(design: Design, call: Call) -> None:
    with tempfile.TemporaryDirectory(dir=".") as folder:
        if call.variant == "asic":
            call.metrics |= synthesise_asic(design, call.file("liberty"), Path(folder))
        else:
            call.metrics |= synthesise_xilinx(design, Path(folder))


def setup(build: Path, call: Call) -> Runner:
    degree, workload = call.params["ring_degree"], call.request["workload"]
    call.rlwe_key(degree, 60, label="the client's key at q0", error_stddev=10.5**0.5)
    call.keys.append({"kind": "symmetric", "label": "Trivium", "key_bits": 80})
    if workload not in ("simulation", "synthesis"):
        return Client(call, build)
    design = Design(degree, call.params["butterflies"], call.args["psi"])
    if workload == "synthesis":
        return partial(synthesise, design)
    return partial(simulate, Simulator(design, build))


if __name__ == "__main__":
    tools = (run_tool(tool, "--version").split()[:2] for tool in ("verilator", "yosys"))
    serve(partial(setup, Path(sys.argv[1])), build=", ".join(map(" ".join, tools)))
