//! Records the compiler's version, which every reply carries, and has HEIR compile its programs.

use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

const PROGRAMS: &str = "src/ripple/heir.mlir";

fn main() {
    let compiler = env::var("RUSTC").expect("cargo sets RUSTC");
    let version = output_of(Command::new(compiler).arg("--version"));
    println!("cargo::rustc-env=RUSTC_VERSION={version}");
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed={PROGRAMS}");
    println!("cargo::rerun-if-env-changed=HEIR_DIR");
    let heir = env::var_os("HEIR_DIR").expect("HEIR_DIR must name the folder that has heir-opt");
    for word_bits in [16, 32] {
        compile_with_heir(Path::new(&heir), word_bits);
    }
}

/// Writes `heir<word_bits>.rs`, which src/ripple/heir.rs includes as HEIR emitted it.
fn compile_with_heir(heir: &Path, word_bits: u32) {
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let write = |suffix: &str, text: String| {
        let path = folder.join(format!("heir{word_bits}.{suffix}"));
        fs::write(&path, text).expect("OUT_DIR can be written");
        path
    };
    let half = word_bits / 2;
    let programs = (fs::read_to_string(PROGRAMS).expect("the programs can be read"))
        .replace("$WORD", &format!("i{word_bits}"))
        .replace("$HALF_BITS", &half.to_string())
        .replace("$PRODUCT_SHIFT", &(half - 2).to_string())
        .replace("$HALF_MIDDLE", &(1 << (half - 1)).to_string())
        .replace("$QUARTER", &(1 << (word_bits - 2)).to_string());
    let lowered = output_of(
        Command::new(heir.join("heir-opt"))
            .args(["--mlir-to-cggi=data-type=Integer", "--scheme-to-tfhe-rs"])
            .arg(write("mlir", programs)),
    );
    let mut translate = Command::new(heir.join("heir-translate"));
    write("rs", output_of(translate.arg("--emit-tfhe-rust-hl").arg(write("tfhe.mlir", lowered))));
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}
