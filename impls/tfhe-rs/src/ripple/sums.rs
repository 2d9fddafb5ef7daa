//! The linear part of each application (Appendix A): encrypted values against public ones.

use crate::radix::{Columns, Keys, digits_for};
use assay_kit::{Call, Result, require};
use tfhe::shortint::Ciphertext;

pub type Sum = fn(&Keys, &[Vec<Ciphertext>], &Public) -> Vec<Ciphertext>;

pub struct Public {
    /// One for each encrypted value.
    pub operands: Vec<i64>,
    pub constant: i64,
    pub word_bits: usize,
}

impl Public {
    pub fn load(call: &Call, count: usize) -> Result<Self> {
        let operands = call.array("public")?;
        require(operands.len() == count, || format!("'public' must have {count} entries"))?;
        Ok(Self { operands, constant: call.arg("constant")?, word_bits: call.arg("word_bits")? })
    }

    fn start<'k>(&self, keys: &'k Keys) -> Columns<'k> {
        let mut sum = Columns::new(keys.blocks(), digits_for(self.word_bits));
        sum.add_constant(self.constant.into());
        sum
    }
}

/// The values to encrypt, each of which must fit its width.
pub fn codes(call: &Call, bits: usize) -> Result<Vec<u64>> {
    let codes: Vec<i64> = call.array("codes")?;
    let stray = codes.iter().find(|&&code| code >> bits != 0);
    require(stray.is_none(), || format!("{} does not fit {bits} bits", stray.unwrap_or(&0)))?;
    Ok(codes.into_iter().map(i64::cast_unsigned).collect())
}

/// Σ (u − v)². The differences of the digits are multiplied, so nothing is subtracted first.
pub fn squared_distance(
    keys: &Keys,
    point: &[Vec<Ciphertext>],
    public: &Public,
) -> Vec<Ciphertext> {
    let mut sum = public.start(keys);
    for (u, v) in point.iter().zip(&public.operands) {
        let gap = |place: usize, digit: u64| i128::from(digit) - i128::from(v >> (2 * place) & 3);
        for (i, left) in u.iter().enumerate() {
            sum.add_map(2 * i, left, |a| gap(i, a).pow(2));
            for (j, right) in u.iter().enumerate().skip(i + 1) {
                sum.add_pair(i + j, (left, right), |a, b| 2 * gap(i, a) * gap(j, b));
            }
        }
    }
    sum.finish(0)
}

/// Σ weight·attribute, with weights of either sign.
pub fn dot_product(
    keys: &Keys,
    attributes: &[Vec<Ciphertext>],
    public: &Public,
) -> Vec<Ciphertext> {
    let mut sum = public.start(keys);
    for (attribute, &weight) in attributes.iter().zip(&public.operands) {
        for (place, block) in attribute.iter().enumerate() {
            sum.add_map(place, block, |digit| i128::from(weight) * i128::from(digit));
        }
    }
    sum.finish(0)
}
