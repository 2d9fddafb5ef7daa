//! What the harness's comparison with the model cannot reach.

use super::protocols::{Kind, Protocol, Shape};
use super::wopbs::Evaluator;
use super::{Lookup, keyswitch, sums};
use crate::radix::{Columns, digits_for};
use std::sync::LazyLock;
use tfhe::core_crypto::prelude::*;
use tfhe::integer::{IntegerCiphertext, IntegerRadixCiphertext, RadixCiphertext};
use tfhe::shortint::Ciphertext;
use tfhe::shortint::ciphertext::Degree;

static EVALUATOR: LazyLock<Evaluator> = LazyLock::new(Evaluator::generate);

/// f on eight bits, by the library's lookup and by ours.
fn look_up_both_ways(f: fn(i64) -> i64, input: &[Ciphertext]) -> [u64; 2] {
    let entries = [(0..256).map(f).collect()];
    [Kind::Step, Kind::TunedStep].map(|kind| {
        let shape = Shape { index_bits: 8, low_bits: 0, output_bits: 8, kind };
        let lookup =
            Lookup { input_bits: 8, protocol: Protocol::new(shape, &entries), reduction: None };
        EVALUATOR.keys.decrypt(&lookup.evaluate(&EVALUATOR, input))
    })
}

/// A number that is not hidden but is treated as if it were, so that bootstraps cost nothing.
fn in_the_open(value: u64, bits: usize) -> Vec<Ciphertext> {
    let block = |place: usize| {
        let mut block = EVALUATOR.keys.blocks().create_trivial(value >> (2 * place) & 3);
        block.degree = Degree::new(3);
        block
    };
    (0..digits_for(bits)).map(block).collect()
}

#[test]
fn carries_left_by_a_product_do_not_change_the_index() {
    let keys = &EVALUATOR.keys;
    let [two, four] = [2, 4].map(|value| RadixCiphertext::from_blocks(keys.encrypt(value, 8)));
    // The same product once from the library's multiplier, and once with 8 in the lowest block.
    for product in
        [keys.server.unchecked_mul(&two, &four), keys.server.unchecked_small_scalar_mul(&two, 4)]
    {
        assert_eq!(look_up_both_ways(|x| 3 * x % 256, product.blocks()), [24, 24]);
    }
}

#[test]
fn blocks_known_to_be_zero_keep_their_place_in_the_index() {
    let keys = &EVALUATOR.keys;
    let nine = RadixCiphertext::from_blocks(keys.encrypt(9, 4));
    let input = keys.server.extend_radix_with_trivial_zero_blocks_lsb(&nine, 2).into_blocks();
    assert_eq!(look_up_both_ways(|x| x, &input), [144, 144]);
}

#[test]
fn batched_key_switches_equal_the_librarys() {
    let (key, blocks) = (&EVALUATOR.wopbs, EVALUATOR.keys.encrypt(0b10_01_11, 6));
    let inputs: Vec<_> = blocks.iter().map(|block| block.ct.as_ref().to_vec()).collect();
    let packing = key.cbs_pfpksk.get(0);
    let switched = keyswitch::switch(&key.ksk_pbs_to_wopbs, &inputs);
    let packed = keyswitch::pack(&packing, &inputs);
    for (at, block) in blocks.iter().enumerate() {
        let mut lwe = block.ct.clone();
        keyswitch_lwe_ciphertext(&key.ksk_pbs_to_wopbs, &block.ct, &mut lwe);
        assert!(lwe.as_ref() == switched[at]);
        let (size, degree) = (packing.output_glwe_size(), packing.output_polynomial_size());
        let mut glwe = GlweCiphertext::new(0, size, degree, lwe.ciphertext_modulus());
        private_functional_keyswitch_lwe_ciphertext_into_glwe_ciphertext(
            &packing, &mut glwe, &block.ct,
        );
        assert!(glwe.as_ref() == packed[at]);
    }
}

#[test]
fn products_are_exact_at_every_width() {
    let keys = &EVALUATOR.keys;
    for (a, b) in [(0, 0), (0xf_ffff, 0xfff), (0x9_e377, 0x9b9), (1, 0x800)] {
        for (width, from) in [(16, 0), (16, 7), (9, 3), (1, 0)] {
            let mut sum = Columns::new(keys.blocks(), width);
            sum.add_product((&in_the_open(a, 20), &in_the_open(b, 12)), |_, digit| digit);
            sum.add_constant(-5);
            let expected = ((a * b).wrapping_sub(5) % (1 << (2 * width))) >> (2 * from);
            assert_eq!(keys.decrypt(&sum.finish(from)), expected, "{a} × {b} in {width} digits");
        }
    }
}

#[test]
fn sums_are_exact_at_the_extremes() {
    let keys = &EVALUATOR.keys;
    let point = [8191, 0, 5000, 77].map(|value| in_the_open(value, 13));
    let public = sums::Public { operands: vec![0, 8191, 5000, 78], constant: 0, word_bits: 32 };
    let distance = sums::squared_distance(keys, &point, &public);
    assert_eq!(keys.decrypt(&distance), 2 * 8191 * 8191 + 1);
    let public = sums::Public { operands: vec![-300, 9, 0, 41], constant: 1 << 23, word_bits: 24 };
    let dot = sums::dot_product(keys, &point, &public);
    assert_eq!(keys.decrypt(&dot), (1 << 23) - 300 * 8191 + 41 * 77);
}
