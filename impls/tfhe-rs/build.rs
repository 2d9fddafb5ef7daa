//! Records the compiler's version, which every reply carries.

use std::{env, process::Command};

fn main() {
    let compiler = env::var("RUSTC").expect("cargo sets RUSTC");
    let version = Command::new(compiler).arg("--version").output().expect("rustc runs");
    println!("cargo::rustc-env=RUSTC_VERSION={}", String::from_utf8_lossy(&version.stdout));
    println!("cargo::rerun-if-changed=build.rs");
}
