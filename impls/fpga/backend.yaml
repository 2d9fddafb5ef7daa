name: fpga
description: The Boosted-Deflation client in SystemVerilog, under Verilator and Yosys.
library: {name: bd_core, version: "1"}
scope: It is a client of Boosted-Deflation, and evaluates nothing on ciphertexts.
timed: false
include: ["{kit}/cpp/assay/npy.hpp"]
build:
  - [cp, -R, Makefile, rtl, bench, tests, "{kit}/cpp/assay/npy.hpp", "{build}"]
  - ["{python}", simulator.py, "{build}", "{jobs}"]
build_seconds: 65
run: ["{python}", "{source}/main.py", "{build}"]
checks:
  - [make, -s, -C, "{build}", -j, "{jobs}", check]
workloads:
  simulation:
    variants: [boosted-deflation, tuned, tuned-64]
    unit_costs: {round_seconds: 8, compile_seconds: 6, butterfly_seconds: 2, memory_gb: 0.6}
  synthesis:
    variants: [xilinx-7, asic, tuned]
    unit_costs: {round_seconds: 50, asic_seconds: 55, memory_gb: 1}
  client: {variants: [boosted-deflation], device: hardware}
  offload: {variants: [boosted-deflation], roles: [client]}
