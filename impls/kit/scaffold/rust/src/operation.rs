//! The workload `operation`, in cleartext. docs/primitives.md has its contract.

use assay_kit::{Call, Failure, Result, Runner};

pub fn setup(opening: &mut Call) -> Result<Runner> {
    if opening.param::<String>("scheme")? != "ckks" {
        return Err(Failure::Declined("only CKKS is written".into()));
    }
    // Make the keys from opening.arg("modulus_bits"), and describe them with opening.key(...).
    Ok(Box::new(|call| {
        // Encrypt these.
        let (a, b): (Vec<f64>, Vec<f64>) = (call.array("a")?, call.array("b")?);
        let (repeats, adds): (usize, _) = (call.arg("repeats")?, call.variant == "add");
        let mut result = a.clone();
        call.timed("evaluate", || {
            for _ in 0..repeats {
                for (slot, (x, y)) in result.iter_mut().zip(a.iter().zip(&b)) {
                    *slot = if adds { *slot + y } else { x * y };
                }
            }
        });
        call.output("result", &result)
    }))
}
