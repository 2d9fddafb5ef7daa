//! Tells the crate its optimisation level, which only a build script is given.

use std::env;

fn main() {
    // The last level among the compiler's flags overrides the profile's.
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let flagged = flags.rsplit('\x1f').find_map(|flag| flag.split_once("opt-level="));
    let profile = env::var("OPT_LEVEL").expect("cargo sets OPT_LEVEL");
    let level = flagged.map_or(profile.as_str(), |(_, level)| level);
    println!("cargo::rustc-env=ASSAY_OPT_LEVEL={level}");
    println!("cargo::rerun-if-changed=build.rs");
}
