//! Table lookups through the library's bootstrap without padding (WoP-PBS).

use crate::radix::{DIGIT_MAX, Keys, digit_max, digits_for};
use rayon::prelude::*;
use std::ops::Range;
use tfhe::core_crypto::prelude::*;
use tfhe::shortint::ciphertext::{Degree, NoiseLevel};
use tfhe::shortint::parameters::parameters_wopbs_message_carry::LEGACY_WOPBS_PARAM_MESSAGE_2_CARRY_2_KS_PBS;
use tfhe::shortint::wopbs::{WopbsKey, WopbsLUTBase};
use tfhe::shortint::{Ciphertext, WopbsParameters};

pub const PARAMETERS: WopbsParameters = LEGACY_WOPBS_PARAM_MESSAGE_2_CARRY_2_KS_PBS;
/// A block keeps its digit below two carry bits and a bit of padding.
pub const DELTA_LOG: usize = 59;
/// Twice as far apart, so that the sum of two fetched digits has a wider margin, against its
/// noise, than the library leaves to one.
pub const SPACED_DELTA_LOG: usize = DELTA_LOG + 1;

/// Numbers that are looked up together, as one table for each digit.
///
/// The library's own `generate_lut_radix` would cut the entries to the width of the index.
pub struct DigitTables {
    encoded: WopbsLUTBase,
    largest: Vec<u64>,
}

impl DigitTables {
    /// These bits of each array's entries; each array starts a new digit.
    pub fn new(arrays: &[(&[i64], Range<usize>)]) -> Self {
        let digits: Vec<_> = (arrays.iter())
            .flat_map(|(entries, bits)| {
                let digit =
                    |place| (*entries, bits.start + 2 * place, digit_max(bits.len(), place));
                (0..digits_for(bits.len())).map(digit)
            })
            .collect();
        let size = PlaintextCount(arrays[0].0.len().max(PARAMETERS.polynomial_size.0));
        let mut encoded = WopbsLUTBase::new(size, CiphertextCount(digits.len()));
        for (place, (entries, shift, largest)) in digits.iter().enumerate() {
            for (slot, entry) in encoded.get_small_lut_mut(place).iter_mut().zip(*entries) {
                *slot = ((entry >> shift.min(&63)) as u64 & largest) << DELTA_LOG;
            }
        }
        Self { encoded, largest: digits.iter().map(|digit| digit.2).collect() }
    }
}

pub struct Evaluator {
    pub keys: Keys,
    pub wopbs: WopbsKey,
}

impl Evaluator {
    pub fn generate() -> Self {
        let keys = Keys::generate();
        let wopbs =
            tfhe::integer::wopbs::WopbsKey::new_wopbs_key(&keys.client, &keys.server, &PARAMETERS);
        Self { keys, wopbs: wopbs.into_raw_parts() }
    }

    /// A clean number under the key of the lookups.
    pub fn enter(&self, number: &[Ciphertext]) -> Vec<Ciphertext> {
        let enter = |block| self.wopbs.keyswitch_to_wopbs_params(self.keys.blocks(), block);
        number.par_iter().map(enter).collect()
    }

    /// The low `bits` bits of a number that has entered, most significant first.
    ///
    /// This is what the integer `wopbs` does, except that it would take the count from the blocks'
    /// degrees, and so lose the places of blocks that are known to be zero.
    pub fn extract(&self, entered: &[Ciphertext], bits: usize) -> LweCiphertextListOwned<u64> {
        let places = (0..digits_for(bits)).rev();
        bit_list(places.flat_map(|place| self.bits_at(entered, bits, place)).collect())
    }

    /// As `enter` and `extract`, with the blocks side by side.
    pub fn extract_index(&self, number: &[Ciphertext], bits: usize) -> LweCiphertextListOwned<u64> {
        let entered = self.enter(&number[..digits_for(bits)]);
        let places = (0..digits_for(bits)).into_par_iter().rev();
        bit_list(places.flat_map(|place| self.bits_at(&entered, bits, place)).collect())
    }

    fn bits_at(&self, entered: &[Ciphertext], bits: usize, place: usize) -> Vec<u64> {
        let count = ExtractedBitsCount(digit_max(bits, place).count_ones() as usize);
        self.wopbs.extract_bits(DeltaLog(DELTA_LOG), &entered[place], count).into_container()
    }

    /// One library lookup, which bootstraps the index bits anew, one after the other.
    pub fn look_up(
        &self,
        index: &LweCiphertextListOwned<u64>,
        table: &DigitTables,
    ) -> Vec<Ciphertext> {
        let digits = self.wopbs.circuit_bootstrapping_vertical_packing(&table.encoded, index);
        let leave = |(digit, &most)| self.wopbs.keyswitch_to_pbs_params(&self.block(digit, most));
        digits.into_par_iter().zip(&table.largest).map(leave).collect()
    }

    /// A spaced digit, or the sum of two, as a block under the ordinary key.
    pub fn spaced_to_block(&self, mut sum: LweCiphertextOwned<u64>, largest: u64) -> Ciphertext {
        // Each value has two of the bootstrap's boxes, and moves to their middle.
        lwe_ciphertext_plaintext_add_assign(&mut sum, Plaintext(1 << (DELTA_LOG - 1)));
        let key = &self.wopbs.pbs_server_key;
        let halve = key.generate_lookup_table(|value| (value / 2).min(largest));
        key.apply_lookup_table(&self.block(sum, 2 * largest + 1), &halve)
    }

    fn block(&self, lwe: LweCiphertextOwned<u64>, largest: u64) -> Ciphertext {
        let like = self.keys.blocks().create_trivial(DIGIT_MAX);
        Ciphertext::new(
            lwe,
            Degree::new(largest),
            NoiseLevel::NOMINAL,
            like.message_modulus,
            like.carry_modulus,
            like.atomic_pattern,
        )
    }
}

fn bit_list(words: Vec<u64>) -> LweCiphertextListOwned<u64> {
    let size = PARAMETERS.lwe_dimension.to_lwe_size();
    LweCiphertextList::from_container(words, size, PARAMETERS.ciphertext_modulus)
}
