//! The three ways to evaluate a table. The harness's model of each gives the same bits.

use super::circuit_bootstrap::SharedIndex;
use super::wopbs::{DigitTables, Evaluator};
use crate::radix::{Columns, DIGIT_MAX, digit_max, digits_for};
use assay_kit::{Call, Result, require};
use serde::Deserialize;
use tfhe::shortint::Ciphertext;

#[derive(Clone, Copy, Deserialize)]
pub struct Shape {
    pub index_bits: usize,
    pub low_bits: usize,
    pub output_bits: usize,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Kind {
    /// `full`, `quantized` and `haar` (§3.1).
    Step,
    /// `bior` (§3.2).
    Knots { extra_bits: usize },
    /// `bior-fused`.
    Fused(Fused),
}

#[derive(Clone, Copy, Deserialize)]
pub struct Fused {
    pub guard_bits: usize,
    pub slope_bits: usize,
    pub slope_bias: u64,
    pub dropped_digits: usize,
}

pub struct Protocol {
    pub shape: Shape,
    pub tables: Vec<DigitTables>,
}

impl Protocol {
    pub fn load(call: &mut Call) -> Result<Self> {
        let shape: Shape = call.arg("table")?;
        let cells = 1 << shape.index_bits;
        let array = |name: &str, length: usize| -> Result<Vec<i64>> {
            let entries = call.array(name)?;
            require(entries.len() == length, || format!("'{name}' must have {length} entries"))?;
            Ok(entries)
        };
        let contents = match shape.kind {
            Kind::Step => vec![(array("entries", cells)?, shape.output_bits)],
            Kind::Knots { extra_bits } => {
                let knots = array("knots", cells + 1)?;
                let bits = shape.output_bits + extra_bits;
                vec![(knots[..cells].to_vec(), bits), (knots[1..].to_vec(), bits)]
            }
            Kind::Fused(fused) => {
                // A value may be negative, so it fills the whole width of the sum.
                let value_bits = (shape.output_bits + fused.guard_bits).next_multiple_of(2);
                vec![
                    (array("values", cells)?, value_bits),
                    (array("slopes", cells)?, fused.slope_bits),
                ]
            }
        };
        let encode = |(entries, bits): &(Vec<i64>, usize)| DigitTables::new(entries, *bits);
        let tables = call.timed("setup", || contents.iter().map(encode).collect());
        Ok(Self { shape, tables })
    }

    /// Looks up the low `index_bits + low_bits` bits of a clean number.
    pub fn evaluate(&self, evaluator: &Evaluator, number: &[Ciphertext]) -> Vec<Ciphertext> {
        let Shape { index_bits, low_bits, .. } = self.shape;
        let number = &number[..digits_for(index_bits + low_bits)];
        let index =
            || evaluator.extract_index(&evaluator.keys.shift_right(number, low_bits), index_bits);
        match self.shape.kind {
            Kind::Step => evaluator.look_up(&index(), &self.tables[0]),
            Kind::Knots { extra_bits } => {
                let index = index();
                let knot = |side: usize| evaluator.look_up(&index, &self.tables[side]);
                self.weigh_knots(evaluator, rayon::join(|| knot(0), || knot(1)), number, extra_bits)
            }
            Kind::Fused(fused) => {
                let index = SharedIndex::new(evaluator, number, low_bits..low_bits + index_bits);
                let fetch = |table: usize| index.look_up(&self.tables[table]);
                self.extend_line(evaluator, rayon::join(|| fetch(0), || fetch(1)), number, fused)
            }
        }
    }

    /// (T[m]·(2^J − ℓ) + T[m+1]·ℓ) / 2^(J + extra_bits), exactly.
    fn weigh_knots(
        &self,
        evaluator: &Evaluator,
        (left, right): (Vec<Ciphertext>, Vec<Ciphertext>),
        number: &[Ciphertext],
        extra_bits: usize,
    ) -> Vec<Ciphertext> {
        let Shape { low_bits, output_bits, .. } = self.shape;
        let (low, shift) = (&number[..digits_for(low_bits)], low_bits + extra_bits);
        let mut sum = Columns::new(evaluator.keys.blocks(), digits_for(shift + output_bits));
        // 2^J − ℓ is one more than the complement of ℓ, which takes no subtraction.
        sum.add(&left);
        sum.add_product((&left, low), |place, digit| !digit & digit_max(low_bits, place));
        sum.add_product((&right, low), |place, digit| digit & digit_max(low_bits, place));
        let mut result = evaluator.keys.shift_right(&sum.finish(shift / 2), shift % 2);
        result.truncate(digits_for(output_bits));
        result
    }

    /// value[m] + slope[m]·ℓ, without the digit products that are too small to reach the result.
    fn extend_line(
        &self,
        evaluator: &Evaluator,
        (value, slope): (Vec<Ciphertext>, Vec<Ciphertext>),
        number: &[Ciphertext],
        Fused { guard_bits, slope_bias, dropped_digits, .. }: Fused,
    ) -> Vec<Ciphertext> {
        let low_bits = self.shape.low_bits;
        let mut sum = Columns::new(evaluator.keys.blocks(), value.len());
        sum.add(&value);
        for (i, slope_digit) in slope.iter().enumerate() {
            for (j, low_digit) in number[..digits_for(low_bits)].iter().enumerate() {
                let (bias, mask) = (slope_bias >> (2 * i) & DIGIT_MAX, digit_max(low_bits, j));
                let product = |s: u64, l: u64| i128::from(s * (l & mask) + bias * (!l & mask));
                let pair = (slope_digit, low_digit);
                match (i + j + 1).checked_sub(dropped_digits) {
                    None => {}
                    Some(0) => sum.add_pair(0, pair, |s, l| (product(s, l) + 2) >> 2),
                    Some(column) => sum.add_pair(column - 1, pair, product),
                }
            }
        }
        evaluator.keys.shift_right(&sum.finish(guard_bits / 2), guard_bits % 2)
    }
}
