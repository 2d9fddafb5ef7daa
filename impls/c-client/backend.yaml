format: 1
name: c-client
description: Our freestanding Boosted-Deflation client in C, with AVX2 and AVX-512 paths
scope: It is one technique's client, with no homomorphic operation.
library: {name: bd_client, version: "1"}
include: ["{kit}/cpp"]
build:
  - [cmake, -S, "{source}", -B, "{build}", -G, Ninja, -DCMAKE_BUILD_TYPE=Release,
     "-DCMAKE_PREFIX_PATH={toolchain}", "-DASSAY_KIT={kit}/cpp"]
  - [cmake, --build, "{build}", -j, "{jobs}"]
build_seconds: 20
run: ["{build}/backend"]
checks:
  - [cmake, --build, "{build}", --target, check, -j, "{jobs}"]
workloads:
  client: {variants: [boosted-deflation, seeded]}
  client-command: {variants: [boosted-deflation]}
  video: {variants: [boosted-deflation]}
  offload: {variants: [boosted-deflation, seeded], roles: [client]}
  training: {variants: [boosted-deflation], roles: [client]}
  inference: {variants: [boosted-deflation], roles: [client]}
