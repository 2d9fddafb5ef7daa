format: 1
name: openfhe-cpp
description: OpenFHE's C++ library, as Google's HEIR project builds it (no OpenMP)
library: {name: OpenFHE, version: "1.4"}
include: ["{kit}/cpp"]
dependencies:
  - name: openfhe
    override: ASSAY_OPENFHE_DIR
    built_by: Google's HEIR project
    # Neither Debian nor conda-forge has OpenFHE, and the makers' wheel has no headers.
    archive:
      sha256: 704ac3b4a0ba84d976fb7761027899bb620b10e3ef94590ed754ec693ed5e70f
      sources: [{pypi: heir-py, filename: heir_py-2026.6.1-cp311-abi3-manylinux_2_28_x86_64.whl}]
      folder: heir
    build:
      - [cmake, -E, copy, "{archive}/libopenfhe.so", "{prefix}"]
      - [cmake, -E, copy_directory, "{archive}/openfhe+/src", "{archive}/cereal+", "{prefix}"]
build:
  - [cmake, -S, "{source}", -B, "{build}", -G, Ninja, -DCMAKE_BUILD_TYPE=Release,
     "-DCMAKE_PREFIX_PATH={toolchain}", "-DOPENFHE_HOME={dependency.openfhe}",
     "-DASSAY_KIT={kit}/cpp"]
  - [cmake, --build, "{build}", -j, "{jobs}"]
build_seconds: 160
run: ["{build}/backend"]
workloads:
  encrypt:
    variants: [vanilla, rache, zinc, symmetric, pool, packed]
  offload:
    variants: [boosted-deflation]
    roles: [server]
