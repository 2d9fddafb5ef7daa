format: 1
name: seal-hexl
description: The sources of the backend seal, on SEAL with Intel HEXL's AVX-512 kernels
scope: It offers exactly what the backend seal does.
library: {name: Microsoft SEAL with Intel HEXL, version: 4.1.2 and 1.2.3}
include: [../seal, "{kit}/cpp"]
tests: ["*_test.cpp", "*_test.hpp"]
native: true
needs_cpu: [avx512f, avx512dq, avx512vl]
dependencies:
  - name: hexl
    override: ASSAY_HEXL_DIR
    archive:
      sha256: 7bb633be774f29433cf3083acbf10fce530e7d6b779535127d311107e2b20f8d
      sources: [{pypi: sealy, filename: sealy-0.3.0.tar.gz}]
      folder: sealy-0.3.0/sealy/SEAL/thirdparty/hexl
    build:
      - [cmake, -S, "{archive}", -B, ., -G, Ninja, -DCMAKE_BUILD_TYPE=Release,
         "-DCMAKE_INSTALL_PREFIX={prefix}", -DCMAKE_INSTALL_LIBDIR=lib,
         "-DCMAKE_PREFIX_PATH={toolchain}", -DCMAKE_REQUIRE_FIND_PACKAGE_CpuFeatures=ON,
         -DHEXL_BENCHMARK=OFF, -DHEXL_TESTING=OFF]
      - [cmake, --build, ., --target, install, -j, "{jobs}"]
  - name: seal-hexl
    override: ASSAY_SEAL_HEXL_DIR
    inputs: [find_hexl.cmake]
    archive:
      sha256: 0375b83b5a83026924f59db25c4efa9f27e1e8a66d004658f4d24195986a04b6
      sources: [{pypi: pyfhel, filename: pyfhel-3.5.0.tar.gz}]
      folder: pyfhel-3.5.0/Pyfhel/backend/SEAL
    build:
      - [cmake, -S, "{archive}", -B, ., -G, Ninja, -DCMAKE_BUILD_TYPE=Release,
         "-DCMAKE_INSTALL_PREFIX={prefix}", -DCMAKE_INSTALL_LIBDIR=lib, -DSEAL_BUILD_DEPS=OFF,
         -DSEAL_USE_MSGSL=OFF, -DSEAL_USE_ZLIB=OFF, -DSEAL_USE_ZSTD=OFF, -DSEAL_USE_INTEL_HEXL=ON,
         "-DCMAKE_PREFIX_PATH={dependency.hexl};{toolchain}",
         "-DCMAKE_PROJECT_SEAL_INCLUDE={source}/find_hexl.cmake"]
      - [cmake, --build, ., --target, install, -j, "{jobs}"]
build:
  - [cmake, -S, "{source}/../seal", -B, "{build}", -G, Ninja, -DCMAKE_BUILD_TYPE=Release,
     "-DCMAKE_PREFIX_PATH={dependency.seal-hexl};{dependency.hexl};{toolchain}",
     "-DASSAY_KIT={kit}/cpp"]
  - [cmake, --build, "{build}", -j, "{jobs}"]
build_seconds: 170
run: ["{build}/backend"]
checks:
  - [cmake, --build, "{build}", --target, unit_tests, -j, "{jobs}"]
  - ["{build}/unit_tests"]
workloads:
  lookup:
    variants: [full, quantized, haar, bior, polynomial]
    scheme: bfv
  distance: {variants: [polynomial]}
  logistic: {variants: [polynomial]}
  encrypt:
    variants: [vanilla, rache, zinc, symmetric, pool, packed, tuned-public, tuned-symmetric,
               packed-tuned]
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
  hybrid:
    variants: [pasta-3, pasta-4]
  operation:
    variants: [add, multiply, multiply-plain, rotate, dot-product]
