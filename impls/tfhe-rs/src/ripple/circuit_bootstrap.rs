//! The bits of a number as GGSW ciphertexts, each made once, for any number of tables.
//!
//! It uses the library's keys and gives GGSW ciphertexts with the library's noise, but
//! - reads each digit straight from its block, with no bootstrap to clean or to extract it;
//! - takes both bits of a digit, in Gray code, and all levels of their GGSWs from one blind
//!   rotation (Chillotti, Ligier, Orfila and Tap's many-table bootstrap), not from six;
//! - switches keys for all bits in one pass over each key.

use super::keyswitch;
use super::wopbs::{DELTA_LOG, Evaluator, PARAMETERS, SPACED_DELTA_LOG};
use crate::radix::{DIGIT_MAX, digits_for};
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

/// A digit's selectors are its high bit, and the exclusive or of its two bits. This undoes that.
pub fn from_selectors(selectors: u64) -> u64 {
    selectors ^ (selectors >> 1 & 0x5555_5555_5555_5555)
}

pub struct Selectors {
    lowest: usize,
    /// From the lowest upward.
    fourier: Vec<Vec<c64>>,
}

impl Selectors {
    /// Those at these places of a clean number, which must have no higher bit set in their blocks.
    pub fn new(evaluator: &Evaluator, number: &[Ciphertext], bits: Range<usize>) -> Self {
        let key = &evaluator.wopbs;
        let pattern = &key.wopbs_server_key.atomic_pattern;
        let ShortintBootstrappingKey::Classic { bsk, .. } = &pattern.bootstrapping_key else {
            unreachable!("the library makes WoP-PBS keys with the classic bootstrap only")
        };
        let blocks = &number[bits.start / 2..digits_for(bits.end)];
        let phases: Vec<_> = blocks.iter().map(around_the_torus).collect();
        let phases = keyswitch::switch(&key.ksk_pbs_to_wopbs, &phases);
        let phases = keyswitch::switch(&pattern.key_switching_key, &phases);
        let levels: Vec<_> = phases.par_iter().flat_map(|at| scaled_selectors(at, bsk)).collect();
        let levels = &levels[bits.start % 2 * LEVELS..][..bits.len() * LEVELS];
        let rows: Vec<_> = key.cbs_pfpksk.iter().map(|key| keyswitch::pack(&key, levels)).collect();
        let fourier = (0..bits.len()).into_par_iter().map(|bit| {
            let levels = bit * LEVELS..(bit + 1) * LEVELS;
            let glwes = levels.flat_map(|level| rows.iter().flat_map(move |row| &row[level]));
            to_fourier(glwes.copied().collect())
        });
        Self { lowest: bits.start, fourier: fourier.collect() }
    }

    /// The index that has the selectors at these places, the least significant first.
    pub fn list(&self, places: impl DoubleEndedIterator<Item = usize>) -> Index {
        let bits: Vec<_> = places.rev().map(|bit| &self.fourier[bit - self.lowest][..]).collect();
        let (base, levels) = (PARAMETERS.cbs_base_log, PARAMETERS.cbs_level);
        let (data, count) = (bits.concat(), bits.len());
        Index(FourierGgswCiphertextList::new(data, count, GLWE_SIZE, DEGREE, base, levels))
    }
}

pub struct Index(FourierGgswCiphertextList<Vec<c64>>);

impl Index {
    /// One digit of the entry, spaced for `Evaluator::spaced_to_block`.
    pub fn fetch(&self, entries: &[i64], place: usize) -> LweCiphertextOwned<u64> {
        let spaced = |&entry: &i64| ((entry >> (2 * place)) as u64 & DIGIT_MAX) << SPACED_DELTA_LOG;
        let mut table: Vec<_> = entries.iter().map(spaced).collect();
        table.resize(table.len().max(DEGREE.0), 0);
        let table = PolynomialList::from_container(&table[..], DEGREE);
        let (fft, polynomials) = (Fft::new(DEGREE), table.polynomial_count());
        let (fft, bits) = (fft.as_view(), self.0.as_view());
        let scratch =
            vertical_packing_scratch::<u64>(GLWE_SIZE, DEGREE, polynomials, bits.count(), fft);
        let mut buffers = ComputationBuffers::new();
        buffers.resize(scratch.unaligned_bytes_required());
        let mut digit = large_lwe();
        vertical_packing(table, digit.as_mut_view(), bits, fft, buffers.stack());
        digit
    }
}

fn large_lwe() -> LweCiphertextOwned<u64> {
    let size = PARAMETERS.glwe_dimension.to_equivalent_lwe_dimension(DEGREE).to_lwe_size();
    LweCiphertext::new(0, size, PARAMETERS.ciphertext_modulus)
}

/// A ciphertext whose phase is in the middle of the digit's own quarter of the torus.
///
/// The key switches and the coarse rotation add noise of standard deviation 0.008, so the margin
/// of 1/8 is 15 of those. Scaling before the first key switch, not after it as the library does,
/// keeps that switch's noise small.
fn around_the_torus(block: &Ciphertext) -> Vec<u64> {
    let mut phase = block.ct.clone();
    lwe_ciphertext_cleartext_mul_assign(&mut phase, Cleartext(1 << (62 - DELTA_LOG)));
    lwe_ciphertext_plaintext_add_assign(&mut phase, Plaintext(1 << 61));
    phase.into_container()
}

/// The low selector and then the high one, times the weight of each GGSW level, the finest first.
fn scaled_selectors(phase: &[u64], key: &FourierLweBootstrapKeyOwned) -> Vec<Vec<u64>> {
    let half_weight = |index: usize| 1u64 << (63 - PARAMETERS.cbs_base_log.0 * (LEVELS - index));
    let rotation_bits = DEGREE.to_blind_rotation_input_modulus_log();
    let kept_bits = DecompositionBaseLog(rotation_bits.0 - STRIDE.ilog2() as usize);
    let rounder = SignedDecomposer::new(kept_bits, DecompositionLevelCount(1));
    let coarse: Vec<u64> = phase.iter().map(|&word| rounder.closest_representable(word)).collect();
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

    // A coefficient tells in which half of the torus the phase lies, once turned by its degree.
    let extract = |turn: usize, index: usize| {
        let mut level = large_lwe();
        let degree = MonomialDegree(turn + index);
        extract_lwe_sample_from_glwe_ciphertext(&accumulator, &mut level, degree);
        lwe_ciphertext_plaintext_add_assign(&mut level, Plaintext(half_weight(index)));
        level.into_container()
    };
    let levels = |turn: usize| (0..LEVELS).map(move |index| extract(turn, index));
    levels(DEGREE.0 / 2).chain(levels(0)).collect()
}

fn to_fourier(words: Vec<u64>) -> Vec<c64> {
    let (base, modulus) = (PARAMETERS.cbs_base_log, PARAMETERS.ciphertext_modulus);
    let standard = GgswCiphertext::from_container(words, GLWE_SIZE, DEGREE, base, modulus);
    let mut fourier = FourierGgswCiphertext::new(GLWE_SIZE, DEGREE, base, PARAMETERS.cbs_level);
    convert_standard_ggsw_ciphertext_to_fourier(&standard, &mut fourier);
    fourier.data().to_vec()
}
