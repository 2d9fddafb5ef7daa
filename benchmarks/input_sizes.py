"""CPU time and memory for each kind of input, at a usual size and at ten times that.

Memory is the peak that Python and NumPy allocate, taken in a second pass, since tracing is slow.
Usage: python benchmarks/input_sizes.py
"""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from fhe_assay.circuits import Input, Program, SecureMod, WordType, total
from fhe_assay.formulas.formula import parse
from fhe_assay.planning.options import Options
from fhe_assay.planning.plan import plan_run
from fhe_assay.readers import read_numbers
from fhe_assay.schema.data import Layout
from fhe_assay.schema.yaml_file import dump_yaml
from fhe_assay.studies.bridging.plan import plan
from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.problem import Problem

Work = Callable[[], object]


def csv_rows(folder: Path, rows: int) -> Work:
    path = folder / "table.csv"
    path.write_text("id;value\n" + "".join(f"{i};{i % 997},25\n" for i in range(rows)))
    return lambda: read_numbers(path, Layout(column="value"))


def formula_terms(_: Path, terms: int) -> Work:
    text = "+".join(f"sin({i}*x)" for i in range(terms))
    return lambda: parse(text)(np.linspace(0, 1, 2**16))


def table_cells(_: Path, cells: int) -> Work:
    problem = Problem(function="tanh", domain=(0, cells / 2**16), precision_bits=16)
    return lambda: Lookup.build(problem, "full", 1)


def comparisons(_: Path, count: int) -> Work:
    def main(values: list[Any], limit: Any) -> Any:
        return total(SecureMod(value > limit) for value in values)

    program = Program(main, {"values": Input(shape=count), "limit": Input()}, WordType(8))
    return lambda: plan(program, "bridged-tuned")


def sweep_cases(folder: Path, cases: int) -> Work:
    experiment = {"workload": "encrypt", "backends": ["seal"], "variants": ["vanilla"]}
    sweep = {"sweep": {"count": list(range(1, cases + 1))}}
    path = folder / "study.yaml"
    path.write_text(dump_yaml({"study": "sweep", "experiments": [experiment | sweep]}))
    return lambda: plan_run(Options(config=path, workdir=folder, dry_run=True))


USUAL_SIZES = {
    csv_rows: 100_000,
    formula_terms: 8,
    table_cells: 100_000,
    comparisons: 100,
    sweep_cases: 100,
}


def measure(work: Work) -> tuple[float, float]:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    start = time.process_time()
    work()
    return time.process_time() - start, peak / 1e6


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for prepare, usual in USUAL_SIZES.items():
            prepare(Path(scratch), 2)()
            small, large = (measure(prepare(Path(scratch), n)) for n in (usual, 10 * usual))
            print(
                f"{prepare.__name__} {usual:,} to {10 * usual:,}: "
                f"{small[0]:.3g} to {large[0]:.3g} s (×{large[0] / small[0]:.1f}), "
                f"{small[1]:.3g} to {large[1]:.3g} MB (×{large[1] / small[1]:.1f})",
                flush=True,
            )
