format: 1
name: example
library: {name: no library, version: "0"}
# Remove this line once it encrypts: until then its numbers are marked, and never ranked.
encrypts: false
include: ["{kit}/cpp"]
build:
  - [cmake, -S, "{source}", -B, "{build}", -G, Ninja, -DCMAKE_BUILD_TYPE=Release,
     "-DCMAKE_PREFIX_PATH={toolchain}", "-DASSAY_KIT={kit}/cpp"]
  - [cmake, --build, "{build}", -j, "{jobs}"]
run: ["{build}/backend"]
workloads:
  # Remove a workload that you do not write. Variants of your own may be listed too.
  encrypt: {variants: [vanilla]}
  operation: {variants: [add, multiply]}
