name: cortex-m4
description: The C client and a conventional one on an emulated Cortex-M4, counted in instructions.
library: {name: Unicorn, version: "2.1"}
scope: It is a client of Boosted-Deflation, and evaluates nothing on ciphertexts.
timed: false
include: [../cortex, ../c-client/src, ../c-client/include]
env:
  DEVICE: -target thumb-freestanding-eabi -mcpu=cortex_m4
  ZIG_GLOBAL_CACHE_DIR: "{incremental}"
  ZIG_LOCAL_CACHE_DIR: "{build}/zig"
build:
  - [make, -s, -C, ../cortex, -j, "{jobs}", "BUILD={build}", "TOOLCHAIN={toolchain}"]
build_seconds: 20
run: ["{python}", "{source}/../cortex/main.py", "{build}"]
checks:
  - [make, -s, -C, ../cortex, check, "BUILD={build}", "PYTHON={python}"]
workloads:
  client: {variants: [plain, boosted-deflation], device: microcontroller, processor: Cortex-M4}
  offload: {variants: [boosted-deflation], roles: [client]}
