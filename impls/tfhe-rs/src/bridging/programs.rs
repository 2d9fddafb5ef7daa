//! The six benchmarks on radix integers. Depth is free here, so each takes the fewest operations.

use super::integers::{BLOCK_BITS, Word};
use assay_kit::{Call, Failure, Result};
use rayon::prelude::*;
use tfhe::integer::prelude::*;
use tfhe::integer::server_key::{KVStore, MatchValues};
use tfhe::integer::{IntegerCiphertext, RadixCiphertext, ServerKey};

/// The smallest sorting network for six values.
const SORT_SIX: [(usize, usize); 12] = [
    (0, 5),
    (1, 3),
    (2, 4),
    (1, 2),
    (3, 4),
    (0, 3),
    (2, 5),
    (0, 1),
    (2, 3),
    (4, 5),
    (1, 2),
    (3, 4),
];

pub struct Server {
    pub key: ServerKey,
    pub blocks: usize,
}

/// Encrypts the program's inputs, by their names in the harness's program, and evaluates it.
pub fn run<W: Word>(
    server: &Server,
    program: &str,
    call: &mut Call,
    encrypted: &mut dyn FnMut(&mut Call, &str) -> Result<Vec<W>>,
) -> Result<Vec<W>> {
    let names: &[&str] = match program {
        "fib" => &["index"],
        "log" => &["capped", "features", "weights"],
        "mux" => &["query", "item", "if_equal", "otherwise"],
        "pks" => &["entries", "key"],
        "max" | "sor" => &["values"],
        _ => return Err(Failure::Declined(format!("'{program}' is not one of the benchmarks"))),
    };
    let x = names.iter().map(|name| encrypted(call, name)).collect::<Result<Vec<_>>>()?;
    let public: i64 = match program {
        "fib" => call.arg("iterations")?,
        "log" => call.arg("cap")?,
        "pks" => call.arg("first")?,
        _ => 0,
    };
    Ok(call.timed("evaluate", || match program {
        "fib" => vec![server.fib(&x[0][0], public)],
        "log" => server.log(&x[0], &x[1], &x[2], public),
        "mux" => vec![server.mux(&x[0][0], &x[1][0], &x[2][0], &x[3][0])],
        "pks" => vec![server.pks(&x[0], &x[1][0], public)],
        "max" => vec![server.max(&x[0])],
        _ => server.sor(&x[0]),
    }))
}

impl Server {
    fn sum<W: Word>(&self, terms: &[W]) -> W {
        self.key.sum_ciphertexts_parallelized(terms).expect("every sum has a term")
    }

    /// The numbers are public, so this is the library's look-up in a clear table.
    fn fib<W: Word>(&self, index: &W, iterations: i64) -> W {
        let mask = u64::MAX >> (64 - BLOCK_BITS * self.blocks);
        let numbers = std::iter::successors(Some((0u64, 1u64)), |&(a, b)| Some((b, a + b)));
        let table = (0..iterations as u64).zip(numbers.map(|(number, _)| number & mask)).collect();
        let table = MatchValues::new(table).expect("the indices differ");
        let index = RadixCiphertext::from(index.blocks().to_vec());
        let (number, _) = self.key.match_value_parallelized(&index, &table);
        W::from(self.key.cast_to_unsigned(number, self.blocks).blocks().to_vec())
    }

    fn pks<W: Word>(&self, entries: &[W], key: &W, first: i64) -> W {
        let mut store = KVStore::new();
        for (label, entry) in (first..).zip(entries) {
            // A negative label has the low bits of its two's complement.
            store.insert(label as u64, entry.clone());
        }
        self.key.kv_store_get(&store, key).0
    }

    fn mux<W: Word>(&self, query: &W, item: &W, if_equal: &W, otherwise: &W) -> W {
        let equal = self.key.eq_parallelized(query, item);
        self.key.if_then_else_parallelized(&equal, if_equal, otherwise)
    }

    fn max<W: Word>(&self, values: &[W]) -> W {
        let larger = |x: W, y: W| self.key.max_parallelized(&x, &y);
        values.par_iter().cloned().reduce_with(larger).expect("there are values")
    }

    fn sor<W: Word>(&self, values: &[W]) -> Vec<W> {
        let mut v = values.to_vec();
        for (i, j) in SORT_SIX {
            let swap = self.key.gt_parallelized(&v[i], &v[j]);
            (v[i], v[j]) = self.key.flip_parallelized(&swap, &v[i], &v[j]);
        }
        v
    }

    fn log<W: Word>(&self, capped: &[W], features: &[W], weights: &[W], cap: i64) -> Vec<W> {
        let others = features.len() / capped.len();
        let scores = |(first, rest): (&W, &[W])| {
            let first = self.key.scalar_min_parallelized(first, cap);
            let score = |class: &[W]| {
                let pairs = std::iter::once(&first).chain(rest).zip(class);
                let mut terms: Vec<W> =
                    pairs.map(|(x, weight)| self.key.mul_parallelized(x, weight)).collect();
                terms.push(class[others + 1].clone());
                self.sum(&terms)
            };
            weights.par_chunks(others + 2).map(score).collect::<Vec<_>>()
        };
        capped.par_iter().zip(features.par_chunks(others)).flat_map(scores).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::SORT_SIX;

    #[test]
    fn the_network_sorts_every_pattern_of_bits_and_so_everything() {
        for pattern in 0..64 {
            let mut v: Vec<u8> = (0..6).map(|place| pattern >> place & 1).collect();
            for (i, j) in SORT_SIX {
                (v[i], v[j]) = (v[i].min(v[j]), v[i].max(v[j]));
            }
            assert!(v.is_sorted(), "{pattern:06b}");
        }
    }
}
