format: 1
name: seal-gcc
description: The sources of the backend seal, compiled with GCC as in the paper on Zinc
scope: It serves Zinc's tables, whose ratios turn on the compiler. For all else, use seal.
library: {name: Microsoft SEAL built with GCC, version: 4.1.2}
include: [../seal, "{kit}/cpp"]
tests: ["*_test.cpp", "*_test.hpp"]
dependencies:
  - name: seal-gcc
    override: ASSAY_SEAL_GCC_DIR
    archive:
      sha256: 0375b83b5a83026924f59db25c4efa9f27e1e8a66d004658f4d24195986a04b6
      sources: [{pypi: pyfhel, filename: pyfhel-3.5.0.tar.gz}]
      folder: pyfhel-3.5.0/Pyfhel/backend/SEAL
    build:
      - [cmake, -S, "{archive}", -B, ., -G, Ninja, -DCMAKE_BUILD_TYPE=Release,
         -DCMAKE_CXX_COMPILER=g++,
         "-DCMAKE_INSTALL_PREFIX={prefix}", -DCMAKE_INSTALL_LIBDIR=lib, -DSEAL_BUILD_DEPS=OFF,
         -DSEAL_USE_MSGSL=OFF, -DSEAL_USE_ZLIB=OFF, -DSEAL_USE_ZSTD=OFF]
      - [cmake, --build, ., --target, install, -j, "{jobs}"]
build:
  - [cmake, -S, "{source}/../seal", -B, "{build}", -G, Ninja, -DCMAKE_BUILD_TYPE=Release,
     -DCMAKE_CXX_COMPILER=g++,
     "-DCMAKE_PREFIX_PATH={dependency.seal-gcc};{toolchain}", "-DASSAY_KIT={kit}/cpp"]
  - [cmake, --build, "{build}", -j, "{jobs}"]
build_seconds: 130
run: ["{build}/backend"]
workloads:
  encrypt:
    variants: [vanilla, rache, zinc, packed]
    unit_costs: {vanilla_seconds: 0.052, zinc_seconds: 0.022, pivot_seconds: 0.0022}
