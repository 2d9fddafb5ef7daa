//! Algorithm 1: a table for one side of a symmetric function, between polynomial tails (§4).

use crate::radix::{Columns, DIGIT_MAX, digits_for};
use serde::{Deserialize, Deserializer, de::Error};
use tfhe::shortint::{Ciphertext, ServerKey};

/// ⌊Σ coefficients[i]·aⁱ / 2^shift⌋, with an even shift.
#[derive(Deserialize)]
pub struct Polynomial {
    #[serde(deserialize_with = "integers_from_text")]
    coefficients: Vec<i128>,
    shift: usize,
}

fn integers_from_text<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<i128>, D::Error> {
    let texts = Vec::<String>::deserialize(source)?;
    texts.iter().map(|text| text.parse().map_err(D::Error::custom)).collect()
}

/// Each pair holds the right side's polynomial, then the left's.
#[derive(Deserialize)]
pub struct Reduction {
    x_sym: u64,
    /// None if the table answers for every input.
    threshold: Option<u64>,
    mirrored: bool,
    after_tails: bool,
    sym: [Polynomial; 2],
    poly: [Polynomial; 2],
    output_bits: usize,
}

impl Reduction {
    /// Algorithm 1 on a clean number, under the paper's names. Where the paper multiplies by a
    /// bit or a sign, this selects, at one bootstrap for each block.
    pub fn evaluate(
        &self,
        key: &ServerKey,
        ct: &[Ciphertext],
        look_up: impl FnOnce(&[Ciphertext]) -> Vec<Ciphertext>,
    ) -> Vec<Ciphertext> {
        let (shifted, ltz) = subtract(key, ct, self.x_sym);
        let mut abs = Columns::new(key, ct.len());
        for (place, block) in shifted.iter().enumerate() {
            abs.add_pair(place, (&ltz, block), |ltz, digit| (digit ^ (ltz * DIGIT_MAX)).into());
        }
        abs.add(std::slice::from_ref(&ltz));
        let abs = abs.finish(0);

        let sym = self.on_either_side(key, &self.sym, &look_up(&abs), &ltz);
        let Some(threshold) = self.threshold else { return sym };
        let mut check = subtract(key, &abs, threshold).1;
        if !self.mirrored {
            let mut both = Columns::new(key, 1);
            both.add_pair(0, (&ltz, &check), |ltz, near| (near & !ltz).into());
            check = both.finish(0).remove(0);
        }
        let poly = self.on_either_side(key, &self.poly, &abs, &ltz);

        let mut result = Columns::new(key, digits_for(self.output_bits));
        for (place, (sym, poly)) in sym.iter().zip(&poly).enumerate() {
            result.add_pair(place, (&check, sym), |check, digit| (check * digit).into());
            if !self.after_tails {
                result.add_pair(place, (&check, poly), |check, digit| ((1 - check) * digit).into());
            }
        }
        if self.after_tails {
            result.add(&poly);
        }
        result.finish(0)
    }

    /// The polynomial of the side that `ltz` names; each digit product picks its own coefficient.
    fn on_either_side(
        &self,
        key: &ServerKey,
        sides: &[Polynomial; 2],
        argument: &[Ciphertext],
        ltz: &Ciphertext,
    ) -> Vec<Ciphertext> {
        let shift = sides[0].shift.max(sides[1].shift);
        let width = digits_for(shift + self.output_bits);
        let coefficient = |ltz: u64, degree: usize| {
            let side = &sides[ltz as usize];
            side.coefficients.get(degree).map_or(0, |c| c << (shift - side.shift))
        };
        let mut sum = Columns::new(key, width);
        sum.add_map(0, ltz, |ltz| coefficient(ltz, 0));
        let mut power = argument.to_vec();
        for degree in 1..sides[0].coefficients.len().max(sides[1].coefficients.len()) {
            if degree > 1 {
                let mut product = Columns::new(key, width.min(power.len() + argument.len()));
                product.add_product((&power, argument), |_, digit| digit);
                power = product.finish(0);
            }
            for (place, block) in power.iter().enumerate() {
                sum.add_pair(place, (ltz, block), |ltz, d| {
                    coefficient(ltz, degree) * i128::from(d)
                });
            }
        }
        sum.finish(shift / 2)
    }
}

/// number − constant in two's complement at the number's width, and whether it is negative.
fn subtract(
    key: &ServerKey,
    number: &[Ciphertext],
    constant: u64,
) -> (Vec<Ciphertext>, Ciphertext) {
    let mut sum = Columns::new(key, number.len() + 1);
    sum.add(number);
    sum.add_constant(-i128::from(constant));
    let mut digits = sum.finish(0);
    let top = digits.pop().expect("the sum has a digit for the sign");
    (digits, key.apply_lookup_table(&top, &key.generate_lookup_table(|digit| digit & 1)))
}
