//! Unsigned integers as blocks of one base-4 digit each, the least significant first.

mod columns;

pub use columns::Columns;

use rayon::prelude::*;
use tfhe::integer::{self, IntegerCiphertext, IntegerRadixCiphertext, RadixCiphertext};
use tfhe::shortint::parameters::PARAM_MESSAGE_2_CARRY_2_KS_PBS;
use tfhe::shortint::{Ciphertext, ServerKey};

/// The largest value of a block with no carry.
pub const DIGIT_MAX: u64 = 3;

pub fn digits_for(bits: usize) -> usize {
    bits.div_ceil(2)
}

/// The largest value of the digit at `place` of a number that has `bits` bits.
pub fn digit_max(bits: usize, place: usize) -> u64 {
    (1 << bits.saturating_sub(2 * place).min(2)) - 1
}

pub struct Keys {
    pub client: integer::ClientKey,
    pub server: integer::ServerKey,
}

impl Keys {
    pub fn generate() -> Self {
        let client = integer::ClientKey::new(PARAM_MESSAGE_2_CARRY_2_KS_PBS);
        let server = integer::ServerKey::new_radix_server_key(&client);
        Self { client, server }
    }

    /// The key for single blocks.
    pub fn blocks(&self) -> &ServerKey {
        self.server.as_ref()
    }

    pub fn encrypt(&self, value: u64, bits: usize) -> Vec<Ciphertext> {
        self.client.encrypt_radix(value, digits_for(bits)).into_blocks()
    }

    pub fn decrypt(&self, number: &[Ciphertext]) -> u64 {
        self.client.decrypt_radix(&RadixCiphertext::from_blocks(number.to_vec()))
    }

    /// The same number with its carries propagated, so that each block holds its own digit.
    pub fn clean(&self, number: &[Ciphertext]) -> Vec<Ciphertext> {
        let mut radix = RadixCiphertext::from_blocks(number.to_vec());
        if !radix.block_carries_are_empty() {
            self.server.full_propagate_parallelized(&mut radix);
        }
        radix.into_blocks()
    }

    /// A clean number without its low bits. Free if they are whole blocks.
    pub fn shift_right(&self, number: &[Ciphertext], bits: usize) -> Vec<Ciphertext> {
        let (key, kept) = (self.blocks(), &number[bits / 2..]);
        if bits.is_multiple_of(2) {
            return kept.to_vec();
        }
        let straddle = key.generate_lookup_table(|pair| pair >> 1 & DIGIT_MAX);
        let zero = key.create_trivial(0);
        let shifted = kept.par_iter().enumerate().map(|(place, block)| {
            let pair = pack(key, kept.get(place + 1).unwrap_or(&zero), block);
            key.apply_lookup_table(&pair, &straddle)
        });
        shifted.collect()
    }

    /// Without so many low digits or, if the count is negative, with so many more.
    pub fn shift_digits(&self, number: &[Ciphertext], count: isize) -> Vec<Ciphertext> {
        let zeros = (count..0).map(|_| self.blocks().create_trivial(0));
        zeros.chain(number.iter().skip(count.max(0) as usize).cloned()).collect()
    }

    /// The low bits of a clean number. Free if they are whole blocks.
    pub fn low_bits(&self, number: &[Ciphertext], bits: usize) -> Vec<Ciphertext> {
        let (key, mut low) = (self.blocks(), number[..digits_for(bits)].to_vec());
        if let Some(top) = low.get_mut(bits / 2) {
            key.apply_lookup_table_assign(top, &key.generate_lookup_table(|digit| digit & 1));
        }
        low
    }

    /// The library's integer of so many digits. Its operations skip those that are added here.
    pub fn resized(&self, number: &[Ciphertext], digits: usize) -> RadixCiphertext {
        let mut blocks = number.to_vec();
        blocks.resize(digits, self.blocks().create_trivial(0));
        RadixCiphertext::from_blocks(blocks)
    }
}

/// Two clean blocks in one, 4·high + low, for a bootstrap that reads both.
fn pack(key: &ServerKey, high: &Ciphertext, low: &Ciphertext) -> Ciphertext {
    key.unchecked_add(&key.unchecked_scalar_mul(high, 4), low)
}
