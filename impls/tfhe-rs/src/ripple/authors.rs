//! The authors' protocols, for the paper's claims on time: library calls at the paper's widths.
//!
//! The library's lookup of a radix integer gives as many digits as its index has, and extracts the
//! index bits anew for each table.

use super::protocols::Shape;
use super::sums::Public;
use super::wopbs::{DigitTables, Evaluator};
use crate::radix::{Keys, digits_for};
use rayon::prelude::*;
use tfhe::integer::IntegerRadixCiphertext;
use tfhe::shortint::Ciphertext;

/// Lookups side by side, each for the next digits of the entry (Fig. 2a).
pub fn look_up_parts(
    evaluator: &Evaluator,
    shape: &Shape,
    tables: &[DigitTables],
    number: &[Ciphertext],
) -> Vec<Ciphertext> {
    let index = evaluator.enter(&evaluator.keys.shift_right(number, shape.low_bits));
    let part = |table| evaluator.look_up(&evaluator.extract(&index, shape.index_bits), table);
    tables.par_iter().flat_map(part).collect()
}

/// T[m]·(2^J − ℓ) + T[m+1]·ℓ, with the two halves side by side (Fig. 2b).
pub fn weigh_knots(
    evaluator: &Evaluator,
    shape: &Shape,
    tables: &[DigitTables],
    number: &[Ciphertext],
) -> Vec<Ciphertext> {
    let (keys, server) = (&evaluator.keys, &evaluator.keys.server);
    let (low_digits, index_digits) = (digits_for(shape.low_bits), digits_for(shape.index_bits));
    let index = evaluator.enter(&keys.shift_right(number, shape.low_bits));
    let low = keys.low_bits(number, shape.low_bits);
    let weighed = |table: &DigitTables, weight: &[Ciphertext]| {
        let knot = evaluator.look_up(&evaluator.extract(&index, shape.index_bits), table);
        let width = index_digits + low_digits;
        server.mul_parallelized(&keys.resized(&knot, width), &keys.resized(weight, width))
    };
    let left = || {
        let whole = server.create_trivial_radix(1u64 << shape.low_bits, low_digits + 1);
        let weight = server.sub_parallelized(&whole, &keys.resized(&low, low_digits + 1));
        weighed(&tables[0], &weight.into_blocks())
    };
    let (left, right) = rayon::join(left, || weighed(&tables[1], &low));
    server.add_parallelized(&left, &right).into_blocks()
}

/// Σ (u − v)², on whole words.
pub fn squared_distance(
    keys: &Keys,
    point: &[Vec<Ciphertext>],
    public: &Public,
) -> Vec<Ciphertext> {
    let (server, width) = (&keys.server, digits_for(public.word_bits));
    let mut sum = server.create_trivial_radix(public.constant.cast_unsigned(), width);
    for (u, v) in point.iter().zip(&public.operands) {
        let gap = server.scalar_sub_parallelized(&keys.resized(u, width), v.cast_unsigned());
        server.add_assign_parallelized(&mut sum, &server.mul_parallelized(&gap, &gap));
    }
    sum.into_blocks()
}

/// Σ weight·attribute, on whole words, with negative weights in two's complement.
pub fn dot_product(
    keys: &Keys,
    attributes: &[Vec<Ciphertext>],
    public: &Public,
) -> Vec<Ciphertext> {
    let (server, width) = (&keys.server, digits_for(public.word_bits));
    let in_word = |number: i64| number.cast_unsigned() % (1 << (2 * width));
    let mut sum = server.create_trivial_radix(in_word(public.constant), width);
    for (x, &weight) in attributes.iter().zip(&public.operands) {
        let product = server.scalar_mul_parallelized(&keys.resized(x, width), in_word(weight));
        server.add_assign_parallelized(&mut sum, &product);
    }
    sum.into_blocks()
}
