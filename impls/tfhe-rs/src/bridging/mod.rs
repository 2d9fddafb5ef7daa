//! The bridging benchmarks as a user of tfhe-rs would run them: one value, bootstrapped throughout.

mod gates;
mod integers;
mod programs;

use assay_kit::{Call, Failure, Result, Runner};
use tfhe::integer::{RadixCiphertext, SignedRadixCiphertext};

pub fn setup(call: &mut Call) -> Result<Runner> {
    match call.variants.join(", ").as_str() {
        "gates" => gates::setup(call),
        "radix" if call.param("signed")? => integers::setup::<SignedRadixCiphertext>(call),
        "radix" => integers::setup::<RadixCiphertext>(call),
        other => Err(Failure::Declined(format!("no one key serves the variants '{other}'"))),
    }
}
