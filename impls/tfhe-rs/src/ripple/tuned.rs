//! `haar-tuned` and `bior-fused`: tables that share one circuit bootstrap of the input's bits.
//!
//! Bits that are bootstrapped once can index any table almost for nothing. So `bior-fused`
//! multiplies nothing under encryption: slope[m] times a group of the digits of ℓ is a table of m
//! and those digits, and the result is the sum of a few tables, as in a multipartite table.

use super::circuit_bootstrap::{Selectors, from_selectors};
use super::protocols::Shape;
use super::wopbs::Evaluator;
use crate::radix::{Columns, DIGIT_MAX, digit_max, digits_for};
use rayon::prelude::*;
use serde::Deserialize;
use std::ops::Range;
use tfhe::core_crypto::prelude::lwe_ciphertext_add_assign;
use tfhe::shortint::Ciphertext;

#[derive(Clone, Copy, Deserialize)]
pub struct Fused {
    pub guard_bits: usize,
    pub slope_bias: i64,
    pub dropped_digits: usize,
    /// How many digits of ℓ index one table.
    pub group_digits: usize,
}

impl Fused {
    /// What these bits of a code add: `TruncatedProduct.row` of the harness, for each digit.
    fn product(&self, slope: i64, code: u64, bits: &Range<usize>) -> i64 {
        let row = |place: usize| {
            let most = digit_max(bits.end, place);
            let digit = (code >> (2 * place) & most) as i64;
            let weigh = |slope: i64, bias: i64| slope * digit + bias * (most as i64 - digit);
            match self.dropped_digits.checked_sub(place + 1) {
                None => weigh(slope, self.slope_bias) << (2 * (place - self.dropped_digits)),
                Some(unused) => {
                    let (slope, bias) = (slope >> (2 * unused), self.slope_bias >> (2 * unused));
                    weigh(slope >> 2, bias >> 2) + ((weigh(slope & 3, bias & 3) + 2) >> 2)
                }
            }
        };
        (bits.start / 2..digits_for(bits.end)).map(row).sum()
    }
}

/// One table, indexed by the selectors of the index bits and then by those of `low`.
struct Part {
    low: Range<usize>,
    entries: Vec<i64>,
    bits: usize,
}

impl Part {
    fn new(shape: &Shape, low: Range<usize>, entry: impl Fn(usize, u64) -> i64) -> Self {
        let at = |place: u64| {
            let (high, rest) = (place >> low.len(), place % (1 << low.len()));
            let code = from_selectors(high << shape.low_bits | rest << low.start);
            entry((code >> shape.low_bits) as usize, code)
        };
        let entries: Vec<_> = (0..1 << (shape.index_bits + low.len())).map(at).collect();
        let bits = (i64::BITS - entries.iter().fold(0, |all, e| all | e).leading_zeros()) as usize;
        Self { low, entries, bits }
    }
}

pub struct Tables {
    shape: Shape,
    parts: Vec<Part>,
    guard_bits: usize,
}

impl Tables {
    pub fn steps(shape: Shape, entries: &[i64]) -> Self {
        let none = shape.low_bits..shape.low_bits;
        Self { shape, parts: vec![Part::new(&shape, none, |m, _| entries[m])], guard_bits: 0 }
    }

    pub fn lines(shape: Shape, fused: Fused, values: &[i64], slopes: &[i64]) -> Self {
        let places: Vec<_> = (0..digits_for(shape.low_bits)).collect();
        let mut groups = (places.rchunks(fused.group_digits.max(1)))
            .map(|group| 2 * group[0]..shape.low_bits.min(2 * (group[0] + group.len())));
        let top = groups.next().unwrap_or(0..0);
        // The least that a lower group adds moves into the value, which leaves its table narrow.
        let (mut values, mut parts) = (values.to_vec(), Vec::new());
        for low in groups {
            let least_of = |&slope: &i64| {
                let of_digit = |place: usize| {
                    let row = |d: u64| {
                        fused.product(slope, d << (2 * place), &(2 * place..2 * place + 2))
                    };
                    (0..=DIGIT_MAX).map(row).min().unwrap_or(0)
                };
                (low.start / 2..low.end / 2).map(of_digit).sum::<i64>()
            };
            let least: Vec<_> = slopes.iter().map(least_of).collect();
            values.iter_mut().zip(&least).for_each(|(value, least)| *value += least);
            let entry = |m: usize, code| fused.product(slopes[m], code, &low) - least[m];
            parts.push(Part::new(&shape, low.clone(), entry));
        }
        parts.retain(|part| part.bits > 0);
        // A table that stands alone sends no carry up from its guard bits.
        let guard_bits = if parts.is_empty() { 0 } else { fused.guard_bits };
        let entry = |m: usize, code| {
            (values[m] + fused.product(slopes[m], code, &top)) >> (fused.guard_bits - guard_bits)
        };
        parts.insert(0, Part::new(&shape, top.clone(), entry));
        Self { shape, parts, guard_bits }
    }

    pub fn evaluate(&self, evaluator: &Evaluator, number: &[Ciphertext]) -> Vec<Ciphertext> {
        let Shape { index_bits, low_bits, output_bits, .. } = self.shape;
        let index = low_bits..low_bits + index_bits;
        let lowest = self.parts.iter().map(|part| part.low.start).min().unwrap_or(low_bits);
        let selectors = Selectors::new(evaluator, number, lowest..index.end);
        let lists: Vec<_> = (self.parts.iter())
            .map(|part| (part, selectors.list(part.low.clone().chain(index.clone()))))
            .collect();
        let width = digits_for(output_bits + self.guard_bits);
        let mut sum = Columns::new(evaluator.keys.blocks(), width);
        for pair in lists.chunks(2) {
            let column = |place: usize| {
                let reaching = pair.iter().filter(|(part, _)| 2 * place < part.bits);
                let digits = reaching.map(|(part, list)| {
                    (list.fetch(&part.entries, place), digit_max(part.bits, place))
                });
                let both = digits.reduce(|(mut sum, largest), (digit, more)| {
                    lwe_ciphertext_add_assign(&mut sum, &digit);
                    (sum, largest + more)
                });
                both.map(|(sum, largest)| evaluator.spaced_to_block(sum, largest))
            };
            sum.add(&(0..width).into_par_iter().filter_map(column).collect::<Vec<_>>());
        }
        evaluator.keys.shift_right(&sum.finish(self.guard_bits / 2), self.guard_bits % 2)
    }
}
