//! The six benchmarks on radix integers. Depth is free here, so each takes the fewest operations.

use super::integers::Word;
use assay_kit::{Call, Failure, Result};
use rayon::prelude::*;
use tfhe::integer::prelude::*;
use tfhe::integer::{BooleanBlock, ServerKey};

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
    fn select<W: Word>(&self, condition: &BooleanBlock, if_set: &W, otherwise: &W) -> W {
        self.key.if_then_else_parallelized(condition, if_set, otherwise)
    }

    fn sum<W: Word>(&self, terms: &[W]) -> W {
        self.key.sum_ciphertexts_parallelized(terms).expect("every sum has a term")
    }

    fn fib<W: Word>(&self, index: &W, iterations: i64) -> W {
        let numbers = std::iter::successors(Some((0u64, 1u64)), |&(a, b)| Some((b, a + b)));
        let table: Vec<W> = numbers
            .take(iterations as usize)
            .map(|(number, _)| self.key.create_trivial_radix(number, self.blocks))
            .collect();
        self.pks(&table, index, 0)
    }

    fn pks<W: Word>(&self, entries: &[W], key: &W, first: i64) -> W {
        let zero: W = self.key.create_trivial_radix(0u64, self.blocks);
        let keep = |(place, entry): (usize, &W)| {
            let is_wanted = self.key.scalar_eq_parallelized(key, first + place as i64);
            self.select(&is_wanted, entry, &zero)
        };
        self.sum(&entries.par_iter().enumerate().map(keep).collect::<Vec<_>>())
    }

    fn mux<W: Word>(&self, query: &W, item: &W, if_equal: &W, otherwise: &W) -> W {
        self.select(&self.key.eq_parallelized(query, item), if_equal, otherwise)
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
