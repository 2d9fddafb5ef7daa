//! The workload `encrypt`, in cleartext. docs/backends.md says how to make it a real backend.

mod operation;

use assay_kit::{Call, Result, Runner, serve};

fn setup(opening: &mut Call) -> Result<Runner> {
    if opening.workload == "operation" {
        return operation::setup(opening);
    }
    // Make the keys from opening.param(name), and describe them with opening.key(...).
    // Return Failure::Declined for parameters that the library lacks.
    opening.timed("keygen", || ());
    Ok(Box::new(|call| {
        let values: Vec<f64> = call.array("values")?;
        let ciphertexts: Vec<[u8; 8]> = call.timed("encrypt", || {
            values.iter().map(|value| value.to_le_bytes()).collect()
        });
        let decrypted: Vec<f64> = call.timed("decrypt", || {
            ciphertexts.iter().map(|c| f64::from_le_bytes(*c)).collect()
        });
        call.metric("upload_bytes", ciphertexts.as_flattened().len() as f64);
        call.output("decrypted", &decrypted)
    }))
}

fn main() -> std::io::Result<()> {
    serve("no library", setup)
}
