format: 1
name: example
library: {name: no library, version: "0"}
# Remove this line once it encrypts: until then its numbers are marked, and never ranked.
encrypts: false
include: ["{kit}/rust"]
env:
  CARGO_TARGET_DIR: "{incremental}/target"
build:
  # The protocol helper comes with the harness, wherever that is installed.
  - [cargo, build, --release, --jobs, "{jobs}", --config, &kit "patch.crates-io.assay-kit.path='''{kit}/rust'''"]
  - [cp, "{incremental}/target/release/backend", "{build}/backend"]
run: ["{build}/backend"]
# Called by name, because `cargo clippy` may prefer the one in ~/.cargo/bin to the pinned one.
checks:
  - [cargo-fmt, --check]
  - [cargo-clippy, clippy, --release, --jobs, "{jobs}", --config, *kit, --, -D, warnings]
workloads:
  # Remove a workload that you do not write. Variants of your own may be listed too.
  encrypt: {variants: [vanilla]}
  operation: {variants: [add, multiply]}
