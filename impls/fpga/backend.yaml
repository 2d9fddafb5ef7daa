name: fpga
description: The Boosted-Deflation client in SystemVerilog, under Verilator and Yosys.
library: {name: bd_core, version: "1"}
scope: It is a client of Boosted-Deflation, and evaluates nothing on ciphertexts.
timed: false
include: ["{kit}/cpp/assay/npy.hpp"]
build:
  - [cp, -R, Makefile, rtl, bench, tests, "{kit}/cpp/assay/npy.hpp", "{build}"]
  - ["{python}", simulator.py, "{build}", "{jobs}"]
build_seconds: 40
run: ["{python}", "{source}/main.py", "{build}"]
checks:
  - [make, -s, -C, "{build}", -j, "{jobs}", check]
workloads:
  simulation: {variants: [boosted-deflation]}
  synthesis: {variants: [xilinx-7, asic]}
  client: {variants: [boosted-deflation]}
  offload: {variants: [boosted-deflation], roles: [client]}
