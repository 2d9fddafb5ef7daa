format: 1
name: tfhe-rs
description: Radix integers of two-bit blocks, with WoP-PBS for table lookups
library: {name: tfhe-rs, version: 1.8.2}
include: ["{kit}/rust"]
tests: [tests.rs]
dependencies:
  # build.rs has it compile the variant `heir`.
  - name: heir
    archive:
      sha256: 2c76999bdf890c4132b3b603cd7cb7039c94775c543c3a986d9defd6fe0c266a
      sources: [{pypi: heir-py, filename: heir_py-2026.11.1-cp310-abi3-manylinux_2_28_x86_64.whl}]
      folder: heir
env:
  HEIR_DIR: "{dependency.heir}"
  CARGO_TARGET_DIR: "{incremental}/target"
build:
  - [cargo, build, --release, --locked, --jobs, "{jobs}"]
  - [cp, "{incremental}/target/release/assay-tfhe", "{build}/assay-tfhe"]
build_seconds: 720
run: ["{build}/assay-tfhe"]
# Called by name, because `cargo clippy` may prefer the one in ~/.cargo/bin to the pinned one.
checks:
  - [cargo-fmt, --all, --check]
  - [cargo-clippy, clippy, --release, --locked, --all-targets, --jobs, "{jobs}", -p, assay-tfhe, -p, assay-kit, --, -D, warnings]
  - [cargo, test, --release, --locked, --jobs, "{jobs}", -p, assay-tfhe, -p, assay-kit]
workloads:
  lookup:
    variants: [full, quantized, haar, bior, bior-slope, haar-tuned, bior-fused,
               paper-full, paper-quantized, paper-haar, paper-bior]
    scheme: tfhe
    advised: true
    unit_costs: &radix {bootstrap_seconds: 0.016, keygen_bootstraps: 700, key_gb: 1.2}
  distance: &application
    variants: [full, quantized, haar, bior, bior-slope, haar-tuned, bior-fused,
               paper-full, paper-quantized, paper-haar, paper-bior, gates, heir]
    unit_costs: {<<: *radix, gate_bootstraps: 0.8}
  logistic: *application
  hybrid:
    variants: [kreyvium, aes]
  circuit:
    variants: [gates, radix]
    unit_costs: {gate_seconds: 0.015, radix_gate_seconds: 0.004}
  operation:
    variants: [add, multiply, multiply-plain, dot-product, compare, bootstrap]
    scheme: tfhe
