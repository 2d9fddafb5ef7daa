//! Sums of many terms with a single carry propagation, at exactly the width asked for.
//!
//! The library multiplies only numbers of equal width and keeps the low half. This takes any
//! widths, leaves out the digits that are known to be zero or are not wanted, and serves the
//! paper's protocols and ours alike.

use super::{DIGIT_MAX, pack};
use rayon::prelude::*;
use tfhe::shortint::ciphertext::Degree;
use tfhe::shortint::{Ciphertext, ServerKey};

/// The values that a block can hold, carry included.
const BLOCK_VALUES: u64 = 16;

/// A block to bootstrap, and what each of its values adds to which columns.
struct Term {
    input: Ciphertext,
    outputs: Vec<(usize, Vec<u64>)>,
}

/// A sum modulo 4^width, in which the digit in column c weighs 4^c.
pub struct Columns<'k> {
    key: &'k ServerKey,
    columns: Vec<Vec<Ciphertext>>,
    pending: Vec<Term>,
    constant: i128,
}

impl<'k> Columns<'k> {
    pub fn new(key: &'k ServerKey, width: usize) -> Self {
        assert!(width < 64, "a sum of {width} digits is too wide");
        Self { key, columns: vec![Vec::new(); width], pending: Vec::new(), constant: 0 }
    }

    pub fn add_constant(&mut self, value: i128) {
        self.constant = self.constant.wrapping_add(value);
    }

    /// Adds a clean number.
    pub fn add(&mut self, number: &[Ciphertext]) {
        for (column, block) in self.columns.iter_mut().zip(number) {
            column.push(block.clone());
        }
    }

    /// Adds f(a)·4^column.
    pub fn add_map(&mut self, column: usize, a: &Ciphertext, f: impl Fn(u64) -> i128) {
        let values = (0..=a.degree.get()).map(f).collect();
        self.add_values(column, a.clone(), values);
    }

    /// Adds f(a, b)·4^column, for clean blocks. The one with the smaller degree is best put first.
    pub fn add_pair(
        &mut self,
        column: usize,
        (a, b): (&Ciphertext, &Ciphertext),
        f: impl Fn(u64, u64) -> i128,
    ) {
        let pair = pack(self.key, a, b);
        let value = |both: u64| f(both >> 2, (both & DIGIT_MAX).min(b.degree.get()));
        let values = (0..=pair.degree.get()).map(value).collect();
        self.add_values(column, pair, values);
    }

    /// Adds the product of two clean numbers, the digits of `b` first mapped by `digit(place, d)`.
    pub fn add_product(
        &mut self,
        (a, b): (&[Ciphertext], &[Ciphertext]),
        digit: impl Fn(usize, u64) -> u64,
    ) {
        for (i, left) in a.iter().enumerate() {
            for (j, right) in b.iter().enumerate() {
                self.add_pair(i + j, (left, right), |x, y| (x * digit(j, y)).into());
            }
        }
    }

    fn add_values(&mut self, column: usize, input: Ciphertext, values: Vec<i128>) {
        if column >= self.columns.len() {
            return;
        }
        // Blocks hold no negative number, so the least value goes to the public constant.
        let least = values.iter().copied().min().unwrap_or(0);
        self.add_constant(least.wrapping_shl(2 * column as u32));
        let digit = |value: i128, place: usize| ((value - least) >> (2 * place) & 3) as u64;
        let outputs = (column..self.columns.len())
            .map(|to| (to, values.iter().map(|&v| digit(v, to - column)).collect::<Vec<_>>()))
            .filter(|(_, digits)| digits.iter().any(|&d| d > 0));
        self.pending.push(Term { input, outputs: outputs.collect() });
    }

    /// The sum's clean digits from column `from` upward; of those below, only carries are made.
    pub fn finish(mut self, from: usize) -> Vec<Ciphertext> {
        for (place, column) in self.columns.iter_mut().enumerate() {
            column.push(self.key.create_trivial((self.constant >> (2 * place) & 3) as u64));
        }
        loop {
            self.bootstrap_pending();
            (0..self.columns.len()).for_each(|column| self.thin(column));
            if self.pending.is_empty() {
                break;
            }
        }
        let mut digits = Vec::new();
        for column in 0..self.columns.len() {
            let blocks = std::mem::take(&mut self.columns[column]);
            let sum = self.sum(&blocks);
            if sum.degree.get() <= DIGIT_MAX && sum.noise_level().get() <= 1 {
                self.columns[column].push(sum);
            } else {
                self.split(column, sum, column >= from);
                self.bootstrap_pending();
            }
            if column >= from {
                digits.push(self.sum(&self.columns[column]));
            }
        }
        digits
    }

    /// Splits full groups off a column until the rest leaves room for one incoming carry.
    fn thin(&mut self, column: usize) {
        let (most_noise, most_degree) = (self.key.max_noise_level.get(), BLOCK_VALUES - 1);
        let fit = |blocks: &[Ciphertext], noise: u64, degree: u64| {
            blocks.iter().map(|block| block.noise_level().get()).sum::<u64>() <= noise
                && blocks.iter().map(|block| block.degree.get()).sum::<u64>() <= degree
        };
        while !fit(&self.columns[column], most_noise - 1, most_degree - DIGIT_MAX) {
            let blocks = &mut self.columns[column];
            let size =
                (1..=blocks.len()).take_while(|&n| fit(&blocks[..n], most_noise, most_degree));
            let size = size.count();
            let group: Vec<_> = blocks.drain(..size).collect();
            self.split(column, self.sum(&group), true);
        }
    }

    /// Queues the parting of a block into its carry and, if wanted, its digit.
    fn split(&mut self, column: usize, input: Ciphertext, keep_digit: bool) {
        let values = 0..=input.degree.get();
        let mut outputs = Vec::new();
        if keep_digit {
            outputs.push((column, values.clone().map(|value| value & DIGIT_MAX).collect()));
        }
        if *values.end() > DIGIT_MAX && column + 1 < self.columns.len() {
            outputs.push((column + 1, values.map(|value| value >> 2).collect()));
        }
        self.pending.push(Term { input, outputs });
    }

    fn sum(&self, blocks: &[Ciphertext]) -> Ciphertext {
        let zero = self.key.create_trivial(0);
        blocks.iter().fold(zero, |sum, block| self.key.unchecked_add(&sum, block))
    }

    fn bootstrap_pending(&mut self) {
        let (key, pending) = (self.key, std::mem::take(&mut self.pending));
        let results = pending.par_iter().flat_map(|Term { input, outputs }| {
            // A block that uses half of its values or fewer yields several tables in one bootstrap.
            let together = BLOCK_VALUES / (input.degree.get() + 1).next_power_of_two().max(4);
            outputs.par_chunks(together as usize).flat_map(|some| bootstrap(key, input, some))
        });
        for (column, block) in results.collect::<Vec<_>>() {
            self.columns[column].push(block);
        }
    }
}

fn bootstrap(
    key: &ServerKey,
    input: &Ciphertext,
    outputs: &[(usize, Vec<u64>)],
) -> Vec<(usize, Ciphertext)> {
    assert!(input.noise_level().get() <= key.max_noise_level.get(), "a block is too noisy");
    let tables: Vec<_> = (outputs.iter())
        .map(|(_, digits)| |value: u64| digits.get(value as usize).copied().unwrap_or(0))
        .collect();
    let blocks = if let [table] = &tables[..] {
        vec![key.apply_lookup_table(input, &key.generate_lookup_table(table))]
    } else {
        let tables: Vec<_> = tables.iter().map(|table| table as &dyn Fn(u64) -> u64).collect();
        key.apply_many_lookup_table(input, &key.generate_many_lookup_table(&tables))
    };
    let with_degree = |((column, digits), mut block): (&(usize, Vec<u64>), Ciphertext)| {
        block.degree = Degree::new(digits.iter().copied().max().unwrap_or(0));
        (*column, block)
    };
    outputs.iter().zip(blocks).map(with_degree).collect()
}
