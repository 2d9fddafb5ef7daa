//! The tfhe-rs backend. A technique is a module with a `setup`, listed here and in backend.yaml.

mod bridging;
mod claims;
mod hybrid;
mod primitives;
mod radix;
mod ripple;

use assay_kit::{Call, Failure, Result, Runner};

fn setup(call: &mut Call) -> Result<Runner> {
    rayon::ThreadPoolBuilder::new().num_threads(call.threads.max(1)).build_global()?;
    match call.workload.as_str() {
        "lookup" | "distance" | "logistic" => ripple::setup(call),
        "circuit" => bridging::setup(call),
        "hybrid" => hybrid::setup(call),
        "operation" => primitives::setup(call),
        other => Err(Failure::Declined(format!("workload '{other}' is not offered"))),
    }
}

/// The size of a key or ciphertext in the library's uncompressed form.
fn serialized_bytes(value: &impl serde::Serialize) -> Result<f64> {
    Ok(bincode::serialized_size(value)? as f64)
}

fn main() -> std::io::Result<()> {
    assay_kit::serve(concat!("tfhe-rs 1.8.2, ", env!("RUSTC_VERSION")), setup)
}
