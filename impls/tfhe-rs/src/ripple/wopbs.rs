//! Table lookups through the library's bootstrap without padding (WoP-PBS).

use crate::radix::{DIGIT_MAX, Keys, digit_max, digits_for};
use rayon::prelude::*;
use tfhe::core_crypto::prelude::*;
use tfhe::shortint::ciphertext::{Degree, NoiseLevel};
use tfhe::shortint::parameters::parameters_wopbs_message_carry::LEGACY_WOPBS_PARAM_MESSAGE_2_CARRY_2_KS_PBS;
use tfhe::shortint::wopbs::{WopbsKey, WopbsLUTBase};
use tfhe::shortint::{Ciphertext, WopbsParameters};

pub const PARAMETERS: WopbsParameters = LEGACY_WOPBS_PARAM_MESSAGE_2_CARRY_2_KS_PBS;
/// A block keeps its digit below two carry bits and a bit of padding.
pub const DELTA_LOG: usize = 59;

/// A table of `bits`-bit numbers, as one table for each digit.
///
/// The library's own `generate_lut_radix` would cut the entries to the width of the index.
pub struct DigitTables {
    pub encoded: WopbsLUTBase,
    pub bits: usize,
}

impl DigitTables {
    /// Negative entries are taken in two's complement.
    pub fn new(entries: &[i64], bits: usize) -> Self {
        let size = PlaintextCount(entries.len().max(PARAMETERS.polynomial_size.0));
        let mut encoded = WopbsLUTBase::new(size, CiphertextCount(digits_for(bits)));
        for place in 0..digits_for(bits) {
            for (slot, entry) in encoded.get_small_lut_mut(place).iter_mut().zip(entries) {
                *slot = ((entry >> (2 * place)) as u64 & digit_max(bits, place)) << DELTA_LOG;
            }
        }
        Self { encoded, bits }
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

    /// The low `bits` bits of a clean number, most significant first.
    ///
    /// This is what the integer `wopbs` does, except that it would take the count from the blocks'
    /// degrees, and so lose the places of blocks that are known to be zero.
    pub fn extract_index(&self, number: &[Ciphertext], bits: usize) -> LweCiphertextListOwned<u64> {
        let blocks = number[..digits_for(bits)].par_iter().enumerate().rev();
        let extracted = blocks.flat_map(|(place, block)| {
            let block = self.wopbs.keyswitch_to_wopbs_params(self.keys.blocks(), block);
            let count = ExtractedBitsCount(digit_max(bits, place).count_ones() as usize);
            self.wopbs.extract_bits(DeltaLog(DELTA_LOG), &block, count).into_container()
        });
        let size = PARAMETERS.lwe_dimension.to_lwe_size();
        LweCiphertextList::from_container(extracted.collect(), size, PARAMETERS.ciphertext_modulus)
    }

    /// One library lookup, which bootstraps the index bits anew, one after the other.
    pub fn look_up(
        &self,
        index: &LweCiphertextListOwned<u64>,
        table: &DigitTables,
    ) -> Vec<Ciphertext> {
        let digits = self.wopbs.circuit_bootstrapping_vertical_packing(&table.encoded, index);
        let digits = digits.into_par_iter().enumerate();
        digits.map(|(place, digit)| self.to_block(digit, digit_max(table.bits, place))).collect()
    }

    /// A digit that a lookup gave, as a clean block under the ordinary key.
    pub fn to_block(&self, digit: LweCiphertextOwned<u64>, largest: u64) -> Ciphertext {
        let like = self.keys.blocks().create_trivial(DIGIT_MAX);
        self.wopbs.keyswitch_to_pbs_params(&Ciphertext::new(
            digit,
            Degree::new(largest),
            NoiseLevel::NOMINAL,
            like.message_modulus,
            like.carry_modulus,
            like.atomic_pattern,
        ))
    }
}
