//! The workload `operation`; docs/primitives.md gives its contract.
//!
//! These are the calls behind the operators of `FheUint`, which leave no carries in their results.

use crate::{claims, serialized_bytes};
use assay_kit::{Call, Failure, Result, Runner};
use rayon::prelude::*;
use std::hint::black_box;
use tfhe::integer::{
    IntegerCiphertext, RadixCiphertext, RadixClientKey, ServerKey, gen_keys_radix,
};
use tfhe::shortint::parameters::PARAM_MESSAGE_2_CARRY_2_KS_PBS;

const BLOCK_BITS: usize = 2;

pub fn setup(call: &mut Call) -> Result<Runner> {
    let blocks = call.param::<usize>("width")?.div_ceil(BLOCK_BITS);
    let (client, server) =
        call.timed("keygen", || gen_keys_radix(PARAM_MESSAGE_2_CARRY_2_KS_PBS, blocks));
    call.key(claims::radix());
    call.metric("key_bytes", serialized_bytes(&server)?);
    Ok(Box::new(move |call| run(&client, &server, call)))
}

fn run(client: &RadixClientKey, server: &ServerKey, call: &mut Call) -> Result<()> {
    let (first, second): (Vec<u64>, Vec<u64>) = (call.array("a")?, call.array("b")?);
    let encrypt = |values: &[u64]| -> Vec<RadixCiphertext> {
        values.iter().map(|&value| client.encrypt(value)).collect()
    };
    let (a, b) = (call.timed("encrypt", || encrypt(&first)), encrypt(&second));
    let single_blocks: &tfhe::shortint::ServerKey = server.as_ref();
    let operation: Box<dyn Fn() -> RadixCiphertext> = match call.variant.as_str() {
        "add" => Box::new(|| server.add_parallelized(&a[0], &b[0])),
        "multiply" => Box::new(|| server.mul_parallelized(&a[0], &b[0])),
        "multiply-plain" => Box::new(|| server.scalar_mul_parallelized(&a[0], second[0])),
        "dot-product" => Box::new(|| {
            let products = a.par_iter().zip(&b).map(|(x, y)| server.mul_parallelized(x, y));
            let sum = server.unchecked_sum_ciphertexts_vec_parallelized(products.collect());
            sum.expect("a dot product has terms")
        }),
        "compare" => Box::new(|| {
            RadixCiphertext::from(vec![server.lt_parallelized(&a[0], &b[0]).into_raw_parts()])
        }),
        "bootstrap" => {
            let table = single_blocks.generate_lookup_table(|x| second[x as usize % second.len()]);
            let block = &a[0].blocks()[0];
            Box::new(move || vec![single_blocks.apply_lookup_table(block, &table)].into())
        }
        other => return Err(Failure::Declined(format!("tfhe-rs has no call for '{other}'"))),
    };
    let repeats: usize = call.arg("repeats")?;
    if repeats > 1 {
        black_box(operation());
    }
    let result = call.timed("evaluate", || {
        (1..repeats).for_each(|_| drop(black_box(operation())));
        operation()
    });
    let value: u64 = call.timed("decrypt", || client.decrypt(&result));
    call.metric("upload_bytes", serialized_bytes(&a)?);
    call.metric("download_bytes", serialized_bytes(&result)?);
    call.output("result", &[value])
}
