//! Keys, encryption and decryption for the benchmarks on radix integers.

use super::programs::{Server, run};
use crate::{claims, serialized_bytes};
use assay_kit::{Call, Failure, Result, Runner};
use tfhe::integer::{
    IntegerRadixCiphertext, RadixCiphertext, RadixClientKey, SignedRadixCiphertext, gen_keys_radix,
};
use tfhe::shortint::parameters::PARAM_MESSAGE_2_CARRY_2_KS_PBS;

pub const BLOCK_BITS: usize = 2;

pub trait Word: IntegerRadixCiphertext + serde::Serialize + 'static {
    fn encrypt(key: &RadixClientKey, value: i64) -> Self;
    fn decrypt(&self, key: &RadixClientKey) -> i64;
}

impl Word for RadixCiphertext {
    fn encrypt(key: &RadixClientKey, value: i64) -> Self {
        key.encrypt(value as u64)
    }
    fn decrypt(&self, key: &RadixClientKey) -> i64 {
        key.decrypt::<u64>(self) as i64
    }
}

impl Word for SignedRadixCiphertext {
    fn encrypt(key: &RadixClientKey, value: i64) -> Self {
        key.encrypt_signed(value)
    }
    fn decrypt(&self, key: &RadixClientKey) -> i64 {
        key.decrypt_signed(self)
    }
}

pub fn setup<W: Word>(call: &mut Call) -> Result<Runner> {
    let width: usize = call.param("width")?;
    if !width.is_multiple_of(BLOCK_BITS) {
        return Err(Failure::Declined(format!("{width} bits are not whole two-bit blocks")));
    }
    let program = call.param::<String>("program")?.to_lowercase();
    let blocks = width / BLOCK_BITS;
    let (client, key) =
        call.timed("keygen", || gen_keys_radix(PARAM_MESSAGE_2_CARRY_2_KS_PBS, blocks));
    call.key(claims::radix());
    call.metric("key_bytes", serialized_bytes(&key)?);
    let server = Server { key, blocks };
    Ok(Box::new(move |call| {
        let mut uploaded = 0.0;
        let mut encrypted = |call: &mut Call, name: &str| -> Result<Vec<W>> {
            let values: Vec<i64> = call.array(name)?;
            let words: Vec<W> =
                call.timed("encrypt", || values.iter().map(|&v| W::encrypt(&client, v)).collect());
            uploaded += serialized_bytes(&words)?;
            Ok(words)
        };
        let outputs = run(&server, &program, call, &mut encrypted)?;
        let results: Vec<i64> =
            call.timed("decrypt", || outputs.iter().map(|word| word.decrypt(&client)).collect());
        call.metric("upload_bytes", uploaded);
        call.metric("download_bytes", serialized_bytes(&outputs)?);
        call.output("results", &results)
    }))
}
