format: 1
name: seal
description: Microsoft SEAL, portable build
library: {name: Microsoft SEAL, version: 4.1.2}
include: ["{kit}/cpp"]
tests: ["*_test.cpp", "*_test.hpp"]
dependencies:
  - name: seal
    override: ASSAY_SEAL_DIR
    # Pyfhel's source release carries SEAL, with native/ identical to Microsoft's tag.
    archive:
      sha256: 0375b83b5a83026924f59db25c4efa9f27e1e8a66d004658f4d24195986a04b6
      sources: [{pypi: pyfhel, filename: pyfhel-3.5.0.tar.gz}]
      folder: pyfhel-3.5.0/Pyfhel/backend/SEAL
    build:
      - [cmake, -S, "{archive}", -B, ., -G, Ninja, -DCMAKE_BUILD_TYPE=Release,
         "-DCMAKE_INSTALL_PREFIX={prefix}", -DCMAKE_INSTALL_LIBDIR=lib, -DSEAL_BUILD_DEPS=OFF,
         -DSEAL_USE_MSGSL=OFF, -DSEAL_USE_ZLIB=OFF, -DSEAL_USE_ZSTD=OFF]
      - [cmake, --build, ., --target, install, -j, "{jobs}"]
build:
  - [cmake, -S, "{source}", -B, "{build}", -G, Ninja, -DCMAKE_BUILD_TYPE=Release,
     "-DCMAKE_PREFIX_PATH={dependency.seal};{toolchain}", "-DASSAY_KIT={kit}/cpp"]
  - [cmake, --build, "{build}", -j, "{jobs}"]
build_seconds: 130
run: ["{build}/backend"]
checks:
  - [cmake, --build, "{build}", --target, unit_tests, -j, "{jobs}"]
  - ["{build}/unit_tests"]
# ../seal-hexl/backend.yaml lists the same.
workloads:
  lookup:
    variants: [full, quantized, haar, bior]
  encrypt:
    variants: [vanilla, rache, zinc, symmetric, pool, packed, tuned-public, tuned-symmetric]
  circuit:
    variants: [bit-level, bridged, bridged-tuned]
  conversion:
    variants: [bridged, bridged-tuned]
  denylist:
    variants: [bit-level, bridged, bridged-tuned]
  imputation:
    variants: [bit-level, bridged, bridged-tuned]
  client:
    variants: [plain, deflate, boost, naive, boosted-deflation]
  offload:
    variants: [plain, deflate]
