"""The backend `fpga`: main.py BUILD_FOLDER."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from asic import Library, synthesise_asic
from assay_backend import Call, Runner, serve
from client import CORE, Client
from design import Design, run_tool
from simulator import Simulator
from xilinx import synthesise_xilinx

from fhe_assay.studies.deflation.hardware.design import Core


def report_generator(call: Call, core: Core) -> None:
    key_bits = 8 * core.cipher.SEED_BYTES // 2
    call.keys.append({"kind": "symmetric", "label": core.cipher.__name__, "key_bits": key_bits})


def simulate(simulators: dict[str, Simulator], call: Call) -> None:
    simulator = simulators[call.variant]
    report_generator(call, simulator.design.core)
    seeds = call.array("seeds").tobytes() if call.step == "encrypt" else b""
    words, cycles = simulator.run(call.step, call.args["shift"], call.array("words"), seeds)
    call.output("words", words)
    call.metrics |= cycles | {"port_bits": simulator.design.core.port_bits}


def synthesise(designs: dict[str, Design], call: Call) -> None:
    design = designs[call.variant]
    report_generator(call, design.core)
    with tempfile.TemporaryDirectory(dir=".") as folder:
        if call.variant == "asic":
            library = Library([call.file(name) for name in call.request["inputs"]], **call.args)
            call.metrics |= synthesise_asic(design, library, Path(folder))
        else:
            call.metrics |= synthesise_xilinx(design, Path(folder))


def setup(build: Path, call: Call) -> Runner:
    degree, workload = call.params["ring_degree"], call.request["workload"]
    call.rlwe_key(degree, 60, label="the client's key at q0", error_stddev=10.5**0.5)
    if workload not in ("simulation", "synthesis"):
        report_generator(call, CORE)
        return Client(call, build)
    designs = {
        variant: Design(degree, call.params["butterflies"], call.args["psi"], variant)
        for variant in call.request["variants"]
    }
    if workload == "synthesis":
        return partial(synthesise, designs)
    return partial(simulate, {name: Simulator(each, build) for name, each in designs.items()})


if __name__ == "__main__":
    tools = (run_tool(tool, "--version").split()[:2] for tool in ("verilator", "yosys"))
    serve(partial(setup, Path(sys.argv[1])), build=", ".join(map(" ".join, tools)))
