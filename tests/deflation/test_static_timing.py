"""The ASIC flow on a library whose gates all take 100 ps, so that a path's length is known."""

import json
import subprocess
import sys

import pytest

from fhe_assay.provision import toolchain
from fhe_assay.workload import catalog

pytestmark = pytest.mark.native

GATES = {"BUF": "A", "INV": "!A", "NAND": "!(A&B)", "NOR": "!(A|B)"}
FLIP_FLOP = """cell (DFF) { area : 8; ff (IQ, IQN) { clocked_on : "C"; next_state : "D"; }
  pin (C) { direction : input; clock : true; } pin (D) { direction : input; }
  pin (Q) { direction : output; function : "IQ"; } }"""
# Each stage hands `b` on untouched, as a component may. A register follows the third of five.
CHAIN = """
(* keep_hierarchy *) module stage(input a, b, output y, same);
  assign y = !(a & b), same = b;
endmodule
module chain(input c, a, b, output y);
  wire [5:0] x, z;
  reg q;
  assign x[0] = a, z[0] = b, y = x[5];
  always @(posedge c) q <= x[3];
  for (genvar i = 0; i < 5; i++) stage s(i == 3 ? q : x[i], z[i], x[i+1], z[i+1]);
endmodule
"""
PROGRAM = """
import json, pathlib, sys, asic
folder = pathlib.Path(sys.argv[1])
library = asic.Library([folder / "gates.lib", folder / "more.lib"], "INV", 1)
print(json.dumps(asic.map_to_cells(["read_verilog -sv chain.v"], "chain", library, folder)))
"""


def gate(name):
    pins = [pin for pin in "AB" if pin in GATES[name]]
    tables = " ".join(
        f'{table} (flat) {{ index_1 ("1, 1000"); index_2 ("1, 100"); values ({row}, {row}); }}'
        for tables, row in (
            (("cell_rise", "cell_fall"), '"100, 100"'),
            (("rise_transition", "fall_transition"), '"10, 10"'),
        )
        for table in tables
    )
    sense = "positive_unate" if name == "BUF" else "negative_unate"
    arcs = (f'timing () {{ related_pin : "{p}"; timing_sense : {sense}; {tables} }}' for p in pins)
    inputs = (f"pin ({pin}) {{ direction : input; capacitance : 1; }}" for pin in pins)
    output = f'pin (Y) {{ direction : output; function : "{GATES[name]}"; {" ".join(arcs)} }}'
    return f"cell ({name}) {{ area : 2; {' '.join(inputs)} {output} }}"


def library(name, *cells):
    return f"""library ({name}) {{ time_unit : "1ps"; capacitive_load_unit (1, ff);
      lu_table_template (flat) {{
        variable_1 : input_net_transition; variable_2 : total_output_net_capacitance;
        index_1 ("1, 1000"); index_2 ("1, 100"); }}
      {" ".join(cells)} }}"""


def test_a_path_crosses_components_and_ends_at_a_register(tmp_path):
    backend = catalog.backends()["fpga"]
    toolchain.ensure(backend.pins)
    (tmp_path / "gates.lib").write_text(library("gates", *map(gate, ("BUF", "INV", "NOR"))))
    (tmp_path / "more.lib").write_text(library("more", gate("NAND"), FLIP_FLOP))
    (tmp_path / "chain.v").write_text(CHAIN)
    done = subprocess.run(
        [sys.executable, "-B", "-c", PROGRAM, tmp_path],
        cwd=backend.folder,
        env=backend.environment(1),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "logic_area": 5 * 2 + 8,
        "storage_bits": 0,
        "logic_delay_seconds": pytest.approx(3 * 100e-12),
    }
