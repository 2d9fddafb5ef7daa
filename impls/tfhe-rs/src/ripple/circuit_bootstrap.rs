//! The index of `bior-fused`: each bit circuit-bootstrapped once, for any number of tables.
//!
//! It uses the library's keys and gives GGSW ciphertexts with the library's noise, but
//! - reads each bit straight from its block, with no bootstrap to clean or to extract it;
//! - takes all levels of a bit's GGSW from one blind rotation (Chillotti, Ligier, Orfila and Tap's
//!   many-table bootstrap), not one each;
//! - switches keys for all bits in one pass over each key.

use super::keyswitch;
use super::wopbs::{DELTA_LOG, DigitTables, Evaluator, PARAMETERS};
use crate::radix::{digit_max, digits_for};
use rayon::prelude::*;
use std::ops::Range;
use tfhe::core_crypto::fft_impl::fft64::c64;
use tfhe::core_crypto::fft_impl::fft64::crypto::ggsw::FourierGgswCiphertextList;
use tfhe::core_crypto::fft_impl::fft64::crypto::wop_pbs::{
    vertical_packing, vertical_packing_scratch,
};
use tfhe::core_crypto::prelude::*;
use tfhe::shortint::Ciphertext;
use tfhe::shortint::server_key::ShortintBootstrappingKey;

const DEGREE: PolynomialSize = PARAMETERS.polynomial_size;
const GLWE_SIZE: GlweSize = GlweSize(PARAMETERS.glwe_dimension.0 + 1);
const LEVELS: usize = PARAMETERS.cbs_level.0;
/// Rotations are multiples of this, which leaves a coefficient for each level.
const STRIDE: usize = LEVELS.next_power_of_two();

pub struct SharedIndex<'e> {
    evaluator: &'e Evaluator,
    /// Most significant first.
    bits: FourierGgswCiphertextList<Vec<c64>>,
}

impl<'e> SharedIndex<'e> {
    /// The index is these bits of a clean number.
    pub fn new(evaluator: &'e Evaluator, number: &[Ciphertext], bits: Range<usize>) -> Self {
        let key = &evaluator.wopbs;
        let pattern = &key.wopbs_server_key.atomic_pattern;
        let ShortintBootstrappingKey::Classic { bsk, .. } = &pattern.bootstrapping_key else {
            unreachable!("the library makes WoP-PBS keys with the classic bootstrap only")
        };
        let signs: Vec<_> = bits.rev().map(|bit| as_sign(&number[bit / 2], bit % 2)).collect();
        let signs = keyswitch::switch(&key.ksk_pbs_to_wopbs, &signs);
        let signs = keyswitch::switch(&pattern.key_switching_key, &signs);
        let levels: Vec<_> = signs.par_iter().flat_map(|sign| scaled_bits(sign, bsk)).collect();
        let rows: Vec<_> =
            key.cbs_pfpksk.iter().map(|key| keyswitch::pack(&key, &levels)).collect();
        let fourier = (0..signs.len()).into_par_iter().flat_map_iter(|bit| {
            let levels = bit * LEVELS..(bit + 1) * LEVELS;
            let glwes = levels.flat_map(|level| rows.iter().flat_map(move |row| &row[level]));
            to_fourier(glwes.copied().collect())
        });
        let bits = FourierGgswCiphertextList::new(
            fourier.collect(),
            signs.len(),
            GLWE_SIZE,
            DEGREE,
            PARAMETERS.cbs_base_log,
            PARAMETERS.cbs_level,
        );
        Self { evaluator, bits }
    }

    pub fn look_up(&self, table: &DigitTables) -> Vec<Ciphertext> {
        let fetch = |place: usize| {
            let entries =
                PolynomialList::from_container(table.encoded.get_small_lut(place), DEGREE);
            let (fft, polynomials) = (Fft::new(DEGREE), entries.polynomial_count());
            let (fft, bits) = (fft.as_view(), self.bits.as_view());
            let scratch =
                vertical_packing_scratch::<u64>(GLWE_SIZE, DEGREE, polynomials, bits.count(), fft);
            let mut buffers = ComputationBuffers::new();
            buffers.resize(scratch.unaligned_bytes_required());
            let mut digit = large_lwe();
            vertical_packing(entries, digit.as_mut_view(), bits, fft, buffers.stack());
            self.evaluator.to_block(digit, digit_max(table.bits, place))
        };
        (0..digits_for(table.bits)).into_par_iter().map(fetch).collect()
    }
}

fn large_lwe() -> LweCiphertextOwned<u64> {
    let size = PARAMETERS.glwe_dimension.to_equivalent_lwe_dimension(DEGREE).to_lwe_size();
    LweCiphertext::new(0, size, PARAMETERS.ciphertext_modulus)
}

/// A ciphertext whose phase is in the upper half of the torus if this bit of the block is set.
///
/// The margin is 1/4 for the low bit and 1/8 for the high one. The key switches and the coarse
/// rotation add noise of standard deviation 0.008, so the smaller margin is 15 of those. Scaling
/// before the first key switch, not after it as the library does, keeps that switch's noise small.
fn as_sign(block: &Ciphertext, bit: usize) -> Vec<u64> {
    let mut sign = block.ct.clone();
    lwe_ciphertext_cleartext_mul_assign(&mut sign, Cleartext(1 << (63 - DELTA_LOG - bit)));
    lwe_ciphertext_plaintext_add_assign(&mut sign, Plaintext(1 << (62 - bit)));
    sign.into_container()
}

/// The bit times the weight of each GGSW level, from the finest level to the coarsest.
fn scaled_bits(sign: &[u64], key: &FourierLweBootstrapKeyOwned) -> Vec<Vec<u64>> {
    let half_weight = |index: usize| 1u64 << (63 - PARAMETERS.cbs_base_log.0 * (LEVELS - index));
    let rotation_bits = DEGREE.to_blind_rotation_input_modulus_log();
    let kept_bits = DecompositionBaseLog(rotation_bits.0 - STRIDE.ilog2() as usize);
    let rounder = SignedDecomposer::new(kept_bits, DecompositionLevelCount(1));
    let coarse: Vec<u64> = sign.iter().map(|&word| rounder.closest_representable(word)).collect();
    let coarse = LweCiphertext::from_container(coarse, PARAMETERS.ciphertext_modulus);

    let mut accumulator = GlweCiphertext::new(0, GLWE_SIZE, DEGREE, PARAMETERS.ciphertext_modulus);
    for group in accumulator.get_mut_body().as_mut().chunks_mut(STRIDE) {
        (0..LEVELS).for_each(|index| group[index] = half_weight(index).wrapping_neg());
    }
    blind_rotate_assign(
        &lwe_ciphertext_modulus_switch(coarse, rotation_bits),
        &mut accumulator,
        key,
    );

    let extract = |index: usize| {
        let mut level = large_lwe();
        extract_lwe_sample_from_glwe_ciphertext(&accumulator, &mut level, MonomialDegree(index));
        lwe_ciphertext_plaintext_add_assign(&mut level, Plaintext(half_weight(index)));
        level.into_container()
    };
    (0..LEVELS).map(extract).collect()
}

fn to_fourier(words: Vec<u64>) -> Vec<c64> {
    let (base, modulus) = (PARAMETERS.cbs_base_log, PARAMETERS.ciphertext_modulus);
    let standard = GgswCiphertext::from_container(words, GLWE_SIZE, DEGREE, base, modulus);
    let mut fourier = FourierGgswCiphertext::new(GLWE_SIZE, DEGREE, base, PARAMETERS.cbs_level);
    convert_standard_ggsw_ciphertext_to_fourier(&standard, &mut fourier);
    fourier.data().to_vec()
}
