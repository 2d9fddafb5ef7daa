format: 1
name: seal
description: Microsoft SEAL, portable build
library: {name: Microsoft SEAL, version: 4.1.2}
include: ["{kit}/cpp"]
tests: ["*_test.cpp", "*_test.hpp"]
dependencies:
  - name: seal
    override: ASSAY_SEAL_DIR
    inputs: [compiler.cmake]
    # Pyfhel's source release carries SEAL, with native/ identical to Microsoft's tag.
    archive:
      sha256: 0375b83b5a83026924f59db25c4efa9f27e1e8a66d004658f4d24195986a04b6
      sources: [{pypi: pyfhel, filename: pyfhel-3.5.0.tar.gz}]
      folder: pyfhel-3.5.0/Pyfhel/backend/SEAL
    build:
      - [cmake, -S, "{archive}", -B, ., -G, Ninja, -DCMAKE_BUILD_TYPE=Release,
         -C, "{source}/compiler.cmake",
         "-DCMAKE_INSTALL_PREFIX={prefix}", -DCMAKE_INSTALL_LIBDIR=lib, -DSEAL_BUILD_DEPS=OFF,
         -DSEAL_USE_MSGSL=OFF, -DSEAL_USE_ZLIB=OFF, -DSEAL_USE_ZSTD=OFF]
      - [cmake, --build, ., --target, install, -j, "{jobs}"]
build:
  - [cmake, -S, "{source}", -B, "{build}", -G, Ninja, -DCMAKE_BUILD_TYPE=Release,
     -C, "{source}/compiler.cmake",
     "-DCMAKE_PREFIX_PATH={dependency.seal};{toolchain}", "-DASSAY_KIT={kit}/cpp"]
  - [cmake, --build, "{build}", -j, "{jobs}"]
build_seconds: 130
run: ["{build}/backend"]
checks:
  - [cmake, --build, "{build}", --target, unit_tests, -j, "{jobs}"]
  - ["{build}/unit_tests"]
# ../seal-hexl/backend.yaml lists the same variants.
workloads:
  lookup:
    variants: [full, quantized, haar, bior, polynomial]
    scheme: bfv
    advised: true
    unit_costs: {most_index_bits: 16, slots: 16384, product_seconds: 0.06, product_gb: 0.003,
                 entry_seconds: 0.0007}
  distance: {variants: [polynomial]}
  logistic: {variants: [polynomial]}
  encrypt:
    variants: [vanilla, rache, zinc, symmetric, pool, packed, tuned-public, tuned-symmetric,
               packed-tuned]
    advised: true
    unit_costs: {vanilla_seconds: 0.052, zinc_seconds: 0.022, symmetric_seconds: 0.025,
                 tuned_public_seconds: 0.02, tuned_symmetric_seconds: 0.008, pivot_seconds: 0.0017}
  circuit:
    variants: [bit-level, bridged, bridged-tuned]
    advised: true
    unit_costs: &levelled {coefficient_seconds: 1.5e-9}
  conversion:
    variants: [bridged, bridged-tuned]
    unit_costs: *levelled
  denylist:
    variants: [bit-level, bridged, bridged-tuned]
    unit_costs: *levelled
  imputation:
    variants: [bit-level, bridged, bridged-tuned]
    unit_costs: *levelled
  client:
    variants: [plain, deflate, boost, naive, boosted-deflation]
  offload:
    variants: [plain, deflate]
  hybrid:
    variants: [pasta-3, pasta-4]
  operation:
    variants: [add, multiply, multiply-plain, rotate, dot-product]
