//! The ways to evaluate a table. The harness's model of each gives the same bits.

use super::wopbs::{DigitTables, Evaluator};
use super::{authors, tuned};
use crate::radix::{Columns, digit_max, digits_for};
use assay_kit::{Call, Result, require};
use serde::Deserialize;
use tfhe::integer::IntegerRadixCiphertext;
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
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Kind {
    /// `full`, `quantized` and `haar` (§3.1).
    Step,
    /// `bior` (§3.2).
    Knots { extra_bits: usize },
    /// `bior-slope`.
    Slope(Slope),
    /// `haar-tuned`.
    TunedStep,
    /// `bior-fused`.
    Fused(tuned::Fused),
    /// `paper-full`, `paper-quantized` and `paper-haar`.
    PaperStep { lookups: usize, dropped_bits: usize },
    /// `paper-bior`. The sum of its products has `shift` bits below those of the result.
    PaperKnots { shift: isize },
}

#[derive(Clone, Copy, Deserialize)]
pub struct Slope {
    guard_bits: usize,
    slope_bits: usize,
    dropped_digits: usize,
    any_falls: bool,
}

pub enum Protocol {
    Library(Shape, Vec<DigitTables>),
    Tuned(tuned::Tables),
}

impl Protocol {
    pub fn load(call: &mut Call) -> Result<Self> {
        let shape: Shape = call.arg("table")?;
        let (names, length): (&[&str], usize) = match shape.kind {
            Kind::Step | Kind::TunedStep | Kind::PaperStep { .. } => (&["entries"], 0),
            Kind::Knots { .. } | Kind::PaperKnots { .. } => (&["knots"], 1),
            Kind::Slope(_) => (&["values", "slopes", "falls"], 0),
            Kind::Fused(_) => (&["values", "slopes"], 0),
        };
        let length = length + (1 << shape.index_bits);
        let array = |name: &&str| -> Result<Vec<i64>> {
            let entries = call.array(name)?;
            require(entries.len() == length, || format!("'{name}' must have {length} entries"))?;
            Ok(entries)
        };
        let arrays = names.iter().map(array).collect::<Result<Vec<_>>>()?;
        Ok(call.timed("setup", || Self::new(shape, &arrays)))
    }

    pub fn new(shape: Shape, arrays: &[Vec<i64>]) -> Self {
        let (first, index_width) = (&arrays[0][..], shape.index_bits.next_multiple_of(2));
        let knots = |bits: usize| {
            let sides = [&first[..first.len() - 1], &first[1..]];
            sides.map(|side| DigitTables::new(&[(side, 0..bits)])).into()
        };
        let tables = match shape.kind {
            Kind::TunedStep => return Self::Tuned(tuned::Tables::steps(shape, first)),
            Kind::Fused(fused) => {
                return Self::Tuned(tuned::Tables::lines(shape, fused, first, &arrays[1]));
            }
            Kind::Step => vec![DigitTables::new(&[(first, 0..shape.output_bits)])],
            Kind::Knots { extra_bits } => knots(shape.output_bits + extra_bits),
            Kind::Slope(slope) => vec![DigitTables::new(&[
                (first, 0..shape.output_bits + slope.guard_bits),
                (&arrays[1], 0..slope.slope_bits),
                (&arrays[2], 0..2 * usize::from(slope.any_falls)),
            ])],
            Kind::PaperStep { lookups, dropped_bits } => (0..lookups)
                .map(|part| dropped_bits + part * index_width)
                .map(|start| DigitTables::new(&[(first, start..start + index_width)]))
                .collect(),
            Kind::PaperKnots { .. } => knots(index_width),
        };
        Self::Library(shape, tables)
    }

    /// Looks up the low `index_bits + low_bits` bits of a clean number.
    pub fn evaluate(&self, evaluator: &Evaluator, number: &[Ciphertext]) -> Vec<Ciphertext> {
        let (shape, tables) = match self {
            Self::Tuned(tables) => return tables.evaluate(evaluator, number),
            Self::Library(shape, tables) => (shape, tables),
        };
        let (keys, Shape { index_bits, low_bits, output_bits, .. }) = (&evaluator.keys, *shape);
        let number = &number[..digits_for(index_bits + low_bits)];
        let index = || evaluator.extract_index(&keys.shift_right(number, low_bits), index_bits);
        let result = match shape.kind {
            Kind::Knots { extra_bits } => {
                let index = index();
                let knot = |side: usize| evaluator.look_up(&index, &tables[side]);
                let knots = rayon::join(|| knot(0), || knot(1));
                weigh_knots(evaluator, shape, knots, number, extra_bits)
            }
            Kind::Slope(slope) => {
                let digits = evaluator.look_up(&index(), &tables[0]);
                extend_line(evaluator, shape, &digits, number, slope)
            }
            Kind::PaperStep { dropped_bits, .. } => {
                let parts = authors::look_up_parts(evaluator, shape, tables, number);
                keys.shift_digits(&parts, -(dropped_bits as isize) / 2)
            }
            Kind::PaperKnots { shift } => keys
                .shift_digits(&authors::weigh_knots(evaluator, shape, tables, number), shift / 2),
            _ => evaluator.look_up(&index(), &tables[0]),
        };
        keys.resized(&result, digits_for(output_bits)).into_blocks()
    }
}

/// (T[m]·(2^J − ℓ) + T[m+1]·ℓ) / 2^(J + extra_bits), exactly.
fn weigh_knots(
    evaluator: &Evaluator,
    &Shape { low_bits, output_bits, .. }: &Shape,
    (left, right): (Vec<Ciphertext>, Vec<Ciphertext>),
    number: &[Ciphertext],
    extra_bits: usize,
) -> Vec<Ciphertext> {
    let (low, shift) = (&number[..digits_for(low_bits)], low_bits + extra_bits);
    let mut sum = Columns::new(evaluator.keys.blocks(), digits_for(shift + output_bits));
    // 2^J − ℓ is one more than the complement of ℓ, which takes no subtraction.
    sum.add(&left);
    sum.add_product((&left, low), |place, digit| !digit & digit_max(low_bits, place));
    sum.add_product((&right, low), |place, digit| digit & digit_max(low_bits, place));
    evaluator.keys.shift_right(&sum.finish(shift / 2), shift % 2)
}

/// value[m] + slope[m]·ℓ in the library's own operations. A falling line is read from its far end.
fn extend_line(
    evaluator: &Evaluator,
    &Shape { low_bits, output_bits, .. }: &Shape,
    digits: &[Ciphertext],
    number: &[Ciphertext],
    Slope { guard_bits, slope_bits, dropped_digits, .. }: Slope,
) -> Vec<Ciphertext> {
    let (keys, server) = (&evaluator.keys, &evaluator.keys.server);
    let (value, rest) = digits.split_at(digits_for(output_bits + guard_bits));
    let (slope, falls) = rest.split_at(digits_for(slope_bits));
    if slope.is_empty() {
        return keys.shift_right(value, guard_bits);
    }
    let mut low = keys.resized(number, digits_for(low_bits));
    if let [falls] = falls {
        let flips = vec![falls.clone(); digits_for(low_bits)];
        low = server.bitxor_parallelized(&low, &keys.resized(&flips, flips.len()));
    }
    let (low, width) = (keys.low_bits(&low.into_blocks(), low_bits), slope_bits + low_bits);
    let [slope, low] = [slope, &low].map(|factor| keys.resized(factor, digits_for(width)));
    let product = server.mul_parallelized(&slope, &low).into_blocks();
    let rise = keys.shift_digits(&product, dropped_digits as isize);
    let [value, rise] = [value, &rise].map(|term| keys.resized(term, value.len()));
    keys.shift_right(&server.add_parallelized(&value, &rise).into_blocks(), guard_bits)
}
