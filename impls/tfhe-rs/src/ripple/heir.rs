//! The `heir` variant: heir.mlir as Google's HEIR compiles it, in its integer mode.

use super::sums::{self, Public};
use crate::{claims, serialized_bytes};
use assay_kit::{Call, Failure, Result, Runner};
use tfhe::prelude::*;
use tfhe::shortint::parameters::PARAM_MESSAGE_2_CARRY_2_KS_PBS;
use tfhe::{ClientKey, ConfigBuilder, FheUint, FheUint16Id, FheUint32Id, FheUintId};

const KERNEL: &str = "HEIR 2026.11.1, data-type=Integer";

type Program<Id> = fn(&FheUint<Id>, &FheUint<Id>, &FheUint<Id>) -> FheUint<Id>;

struct Programs<Id: FheUintId> {
    add_square: Program<Id>,
    add_product: Program<Id>,
    sub_product: Program<Id>,
    cubic: Program<Id>,
    /// The result of the last sum.
    sum: Option<FheUint<Id>>,
}

macro_rules! programs {
    ($file:literal) => {{
        #[allow(unused, clippy::all, reason = "HEIR's code is compiled as it was emitted")]
        mod emitted {
            include!(concat!(env!("OUT_DIR"), "/", $file));
        }
        use emitted::{add_product, add_square, cubic, sub_product};
        Programs { add_square, add_product, sub_product, cubic, sum: None }
    }};
}

pub fn setup(call: &mut Call) -> Result<Runner> {
    let config = ConfigBuilder::with_custom_parameters(PARAM_MESSAGE_2_CARRY_2_KS_PBS);
    let (client, server) = call.timed("keygen", || tfhe::generate_keys(config));
    call.key(claims::radix());
    call.detail("kernel", KERNEL);
    let integer_key: &tfhe::integer::ServerKey = server.as_ref();
    call.metric("key_bytes", serialized_bytes(integer_key)?);
    tfhe::set_server_key(server);
    let mut narrow: Programs<FheUint16Id> = programs!("heir16.rs");
    let mut wide: Programs<FheUint32Id> = programs!("heir32.rs");
    Ok(Box::new(move |call| match call.arg("word_bits")? {
        16 => narrow.run(call, &client),
        32 => wide.run(call, &client),
        bits => Err(Failure::Declined(format!("nothing is compiled for words of {bits} bits"))),
    }))
}

impl<Id: FheUintId> Programs<Id> {
    fn run(&mut self, call: &mut Call, client: &ClientKey) -> Result<()> {
        let result = match call.step.as_str() {
            "squared-distance" => self.add_up(call, client, self.add_square)?,
            "dot-product" => self.add_up(call, client, self.add_product)?,
            "look-up-sum" => {
                let absent = || Failure::Error("no sum has been made".into());
                let sum = self.sum.as_ref().ok_or_else(absent)?;
                let [first, third] = call.arg::<[u64; 2]>("coefficients")?.map(public);
                call.timed("evaluate", || (self.cubic)(sum, &first, &third))
            }
            step => return Err(Failure::Error(format!("step '{step}' is unknown"))),
        };
        call.metric("download_bytes", serialized_bytes(&result.clone().into_raw_parts().0)?);
        let code: u64 = call.timed("decrypt", || result.decrypt(client));
        call.output("results", &[code.cast_signed()])
    }

    fn add_up(
        &mut self,
        call: &mut Call,
        client: &ClientKey,
        add_term: Program<Id>,
    ) -> Result<FheUint<Id>> {
        let codes = sums::codes(call, Id::num_bits())?;
        let encrypt = |&code: &u64| FheUint::<Id>::encrypt(code, client);
        let inputs: Vec<_> = call.timed("encrypt", || codes.iter().map(encrypt).collect());
        let sent: Vec<_> = inputs.iter().map(|input| input.clone().into_raw_parts().0).collect();
        call.metric("upload_bytes", serialized_bytes(&sent)?);
        let Public { operands, constant, .. } = Public::load(call, inputs.len())?;
        let step = |sum: FheUint<Id>, (input, &operand): (&FheUint<Id>, &i64)| {
            let program = if operand < 0 { self.sub_product } else { add_term };
            program(&sum, input, &public(operand.unsigned_abs()))
        };
        let start = public(constant.cast_unsigned());
        let sum = call.timed("evaluate", || inputs.iter().zip(&operands).fold(start, step));
        Ok(self.sum.insert(sum).clone())
    }
}

/// HEIR's functions take a public number as a ciphertext that hides nothing.
fn public<Id: FheUintId>(value: u64) -> FheUint<Id> {
    FheUint::encrypt_trivial(value)
}
