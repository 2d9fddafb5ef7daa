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
checks:
  - [cargo, fmt, --check]
  - [cargo, clippy, --release, --jobs, "{jobs}", --config, *kit, --, -D, warnings]
workloads:
  # Variants of your own may be listed too.
  encrypt: {variants: [vanilla]}
