//! Ripple's workloads: `lookup`, `distance` and `logistic`. docs/ripple.md has the steps.

mod authors;
mod circuit_bootstrap;
mod gates;
mod heir;
mod keyswitch;
mod protocols;
mod reduction;
mod sums;
#[cfg(test)]
mod tests;
mod tuned;
mod wopbs;

use crate::{claims, serialized_bytes};
use assay_kit::{Call, Failure, Result, Runner, require};
use protocols::Protocol;
use reduction::Reduction;
use std::collections::HashMap;
use tfhe::shortint::Ciphertext;
use wopbs::Evaluator;

struct Lookup {
    input_bits: usize,
    protocol: Protocol,
    reduction: Option<Reduction>,
}

impl Lookup {
    fn evaluate(&self, evaluator: &Evaluator, input: &[Ciphertext]) -> Vec<Ciphertext> {
        // A carry left by an earlier operation would send the lookup to another entry.
        let input = evaluator.keys.clean(input);
        let look_up = |number: &[Ciphertext]| self.protocol.evaluate(evaluator, number);
        match &self.reduction {
            Some(reduction) => reduction.evaluate(evaluator.keys.blocks(), &input, look_up),
            None => look_up(&input),
        }
    }
}

struct Session {
    evaluator: Evaluator,
    lookups: HashMap<String, Lookup>,
    /// The result of the last sum, which every variant then looks up.
    sum: Vec<Ciphertext>,
}

pub fn setup(call: &mut Call) -> Result<Runner> {
    if call.variants == ["gates"] {
        return gates::setup(call);
    }
    if call.variants == ["heir"] {
        return heir::setup(call);
    }
    let evaluator = call.timed("keygen", Evaluator::generate);
    call.key(claims::radix());
    call.key(claims::wopbs());
    call.metric("key_bytes", serialized_bytes(&(&evaluator.keys.server, &evaluator.wopbs))?);
    let mut session = Session { evaluator, lookups: HashMap::new(), sum: Vec::new() };
    Ok(Box::new(move |call| match call.step.as_str() {
        "load" => session.load(call),
        "run" => session.run(call),
        "squared-distance" => {
            session.add_up(call, sums::squared_distance, authors::squared_distance)
        }
        "dot-product" => session.add_up(call, sums::dot_product, authors::dot_product),
        "look-up-sum" => session.look_up(call, std::slice::from_ref(&session.sum)),
        step => Err(Failure::Error(format!("step '{step}' is unknown"))),
    }))
}

impl Session {
    fn load(&mut self, call: &mut Call) -> Result<()> {
        self.lookups.remove(&call.variant);
        let (input_bits, reduction) = (call.arg("input_bits")?, call.arg("reduction")?);
        let lookup = Lookup { input_bits, reduction, protocol: Protocol::load(call)? };
        self.lookups.insert(call.variant.clone(), lookup);
        Ok(())
    }

    fn lookup(&self, call: &Call) -> Result<&Lookup> {
        let absent = || Failure::Error(format!("no table is loaded for '{}'", call.variant));
        self.lookups.get(&call.variant).ok_or_else(absent)
    }

    fn encrypt(&self, call: &mut Call, bits: usize) -> Result<Vec<Vec<Ciphertext>>> {
        let codes = sums::codes(call, bits)?;
        let encrypt = |&code: &u64| self.evaluator.keys.encrypt(code, bits);
        let inputs: Vec<_> = call.timed("encrypt", || codes.iter().map(encrypt).collect());
        call.metric("upload_bytes", serialized_bytes(&inputs)?);
        Ok(inputs)
    }

    fn run(&self, call: &mut Call) -> Result<()> {
        let inputs = self.encrypt(call, self.lookup(call)?.input_bits)?;
        self.look_up(call, &inputs)
    }

    fn look_up(&self, call: &mut Call, inputs: &[Vec<Ciphertext>]) -> Result<()> {
        require(inputs.iter().all(|input| !input.is_empty()), || "no sum has been made".into())?;
        let lookup = self.lookup(call)?;
        let evaluate = |input: &Vec<_>| lookup.evaluate(&self.evaluator, input);
        let results: Vec<_> = call.timed("evaluate", || inputs.iter().map(evaluate).collect());
        call.metric("download_bytes", serialized_bytes(&results)?);
        self.reveal(call, &results)
    }

    fn add_up(&mut self, call: &mut Call, ours: sums::Sum, theirs: sums::Sum) -> Result<()> {
        let sum = if call.arg("library_operations")? { theirs } else { ours };
        let inputs = self.encrypt(call, call.arg("input_bits")?)?;
        let public = sums::Public::load(call, inputs.len())?;
        self.sum = call.timed("evaluate", || sum(&self.evaluator.keys, &inputs, &public));
        self.reveal(call, std::slice::from_ref(&self.sum))
    }

    fn reveal(&self, call: &mut Call, results: &[Vec<Ciphertext>]) -> Result<()> {
        let decrypt = |result: &Vec<_>| self.evaluator.keys.decrypt(result) as i64;
        let codes: Vec<_> = call.timed("decrypt", || results.iter().map(decrypt).collect());
        call.output("results", &codes)
    }
}
