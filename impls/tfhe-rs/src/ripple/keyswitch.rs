//! Key switches of many ciphertexts at once, equal bit for bit to the library's of one.
//!
//! A key is over 100 MB, so switching ciphertexts one by one waits on memory. Together they are a
//! matrix product, which reads the key once.

use rayon::prelude::*;
use tfhe::core_crypto::prelude::*;

/// Rows of the key that are combined in registers, and the words of each that fit the L1 cache.
const ROWS: usize = 8;
const TILE: usize = 256;

/// LWE ciphertexts, as their words, under the key's output key.
pub fn switch(key: &LweKeyswitchKeyOwned<u64>, inputs: &[Vec<u64>]) -> Vec<Vec<u64>> {
    let (base, levels) = (key.decomposition_base_log(), key.decomposition_level_count());
    let masks: Vec<_> = inputs.iter().map(|input| &input[..input.len() - 1]).collect();
    let mut outputs = negated_products(key.as_ref(), &masks, base, levels);
    for (output, input) in outputs.iter_mut().zip(inputs) {
        let body = output.len() - 1;
        output[body] = output[body].wrapping_add(input[input.len() - 1]);
    }
    outputs
}

/// The GLWE ciphertext that each LWE ciphertext gives under a private functional key.
pub fn pack(
    key: &LwePrivateFunctionalPackingKeyswitchKey<&[u64]>,
    inputs: &[Vec<u64>],
) -> Vec<Vec<u64>> {
    let (base, levels) = (key.decomposition_base_log(), key.decomposition_level_count());
    let inputs: Vec<_> = inputs.iter().map(Vec::as_slice).collect();
    negated_products(key.as_ref(), &inputs, base, levels)
}

/// For each input, minus the sum of the key's rows weighted by the input's signed digits.
fn negated_products(
    key: &[u64],
    inputs: &[&[u64]],
    base: DecompositionBaseLog,
    levels: DecompositionLevelCount,
) -> Vec<Vec<u64>> {
    let decomposer = SignedDecomposer::<u64>::new(base, levels);
    let row_count = inputs[0].len() * levels.0;
    let width = key.len() / row_count;
    // Raised by half the base, digits are small unsigned numbers, which multiply fastest. One more
    // input, all of whose digits are the raise, gives what must be taken out again.
    let raise = 1u32 << (base.0 - 1);
    let raised = |input: &&[u64]| {
        let terms = input.iter().flat_map(|&word| decomposer.decompose(word));
        terms.map(|term| (term.value() as u32).wrapping_add(raise)).collect()
    };
    let mut digits: Vec<Vec<u32>> = inputs.par_iter().map(raised).collect();
    digits.push(vec![raise; row_count]);

    let share = row_count.div_ceil(rayon::current_num_threads()).next_multiple_of(ROWS);
    let partial_sums = key.par_chunks(share * width).enumerate().map(|(part, rows)| {
        let digits: Vec<_> = digits.iter().map(|digits| &digits[part * share..]).collect();
        pulp::Arch::new().dispatch(Product { rows, width, digits: &digits })
    });
    let add = |mut sums: Vec<u64>, more: Vec<u64>| {
        slice_algorithms::slice_wrapping_add_assign(&mut sums, &more);
        sums
    };
    let sums = partial_sums.reduce_with(add).expect("a key has rows");
    let (sums, excess) = sums.split_at(inputs.len() * width);
    let negated = |sum: &[u64]| excess.iter().zip(sum).map(|(e, s)| e.wrapping_sub(*s)).collect();
    sums.chunks(width).map(negated).collect()
}

/// digits × rows. `pulp` compiles it for each vector instruction set and picks one at run time.
struct Product<'a> {
    rows: &'a [u64],
    width: usize,
    digits: &'a [&'a [u32]],
}

impl pulp::WithSimd for Product<'_> {
    type Output = Vec<u64>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Vec<u64> {
        let Self { rows, width, digits } = self;
        let mut sums = vec![0u64; digits.len() * width];
        for (group, rows) in rows.chunks(ROWS * width).enumerate() {
            // A short last group repeats its last row with a weight of zero.
            let count = rows.len() / width;
            for start in (0..width).step_by(TILE) {
                let length = TILE.min(width - start);
                let tile: [&[u64]; ROWS] = std::array::from_fn(|row| {
                    &rows[row.min(count - 1) * width + start..][..length]
                });
                for (sum, digits) in sums.chunks_mut(width).zip(digits) {
                    let mut weights = [0u32; ROWS];
                    weights[..count].copy_from_slice(&digits[group * ROWS..][..count]);
                    accumulate(&mut sum[start..][..length], &tile, weights);
                }
            }
        }
        sums
    }
}

#[inline(always)]
fn accumulate(sum: &mut [u64], rows: &[&[u64]; ROWS], weights: [u32; ROWS]) {
    let rows = rows.map(|row| &row[..sum.len()]);
    for (at, total) in sum.iter_mut().enumerate() {
        for (row, weight) in rows.iter().zip(weights) {
            *total = total.wrapping_add(row[at].wrapping_mul(weight.into()));
        }
    }
}
