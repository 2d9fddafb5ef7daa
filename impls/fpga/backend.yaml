name: fpga
description: The Boosted-Deflation client in SystemVerilog, under Verilator and Yosys.
library: {name: bd_core, version: "1"}
timed: false
include: ["{kit}/cpp/assay/npy.hpp"]
build:
  - [cp, -R, Makefile, rtl, bench, tests, "{kit}/cpp/assay", "{build}"]
  - [make, -s, -C, "{build}", -j, "{jobs}", runtime]
build_seconds: 10
run: ["{python}", "{source}/main.py", "{build}"]
checks:
  - [make, -s, -C, "{build}", -j, "{jobs}", check]
workloads:
  simulation: {variants: [boosted-deflation]}
  synthesis: {variants: [xilinx-7, asic]}
  client: {variants: [boosted-deflation]}
  offload: {variants: [boosted-deflation], roles: [client]}
