//! The `gates` variant: runs the harness's netlists on the library's Boolean gates.
//!
//! A wire is twice the number of its node, plus one if it is inverted. Node 0 is false, the inputs
//! come next, and then one node for each gate.

use super::sums;
use crate::{claims, serialized_bytes};
use assay_kit::{Call, Result, Runner, require};
use rayon::prelude::*;
use tfhe::boolean::prelude::*;

const AND: usize = 0;
const XOR: usize = 1;
const MUX: usize = 2;

pub fn setup(call: &mut Call) -> Result<Runner> {
    let (client, server) = call.timed("keygen", gen_keys);
    call.key(claims::boolean());
    call.metric("key_bytes", serialized_bytes(&server)?);
    let mut sum = Vec::new();
    Ok(Box::new(move |call| {
        let on_sum = call.step == "look-up-sum";
        let inputs = if on_sum { sum.clone() } else { encrypt(call, &client)? };
        let netlist = Netlist::load(call, inputs.len())?;
        let result = call.timed("evaluate", || netlist.evaluate(&server, inputs));
        call.metric("download_bytes", serialized_bytes(&result)?);
        let append = |code: i64, bit: &Ciphertext| 2 * code + i64::from(client.decrypt(bit));
        let code = call.timed("decrypt", || result.iter().rev().fold(0, append));
        if !on_sum {
            sum = result;
        }
        call.output("results", &[code])
    }))
}

fn encrypt(call: &mut Call, client: &ClientKey) -> Result<Vec<Ciphertext>> {
    let width = call.arg("input_bits")?;
    let codes = sums::codes(call, width)?;
    let bits = codes.iter().flat_map(|code| (0..width).map(move |place| code >> place & 1 == 1));
    let inputs: Vec<_> = call.timed("encrypt", || bits.map(|bit| client.encrypt(bit)).collect());
    call.metric("upload_bytes", serialized_bytes(&inputs)?);
    Ok(inputs)
}

struct Netlist {
    /// An operation and three wires each.
    gates: Vec<[usize; 4]>,
    /// The gates in groups, each of which reads only the groups before it.
    levels: Vec<Vec<usize>>,
    outputs: Vec<usize>,
}

impl Netlist {
    fn load(call: &Call, inputs: usize) -> Result<Self> {
        let words = |name| -> Result<Vec<usize>> {
            Ok(call.array::<i64>(name)?.into_iter().map(|word| word as usize).collect())
        };
        let (gates, outputs) = (words("gates")?.as_chunks::<4>().0.to_vec(), words("outputs")?);
        let (mut depths, mut levels) = (vec![0; 1 + inputs], Vec::<Vec<usize>>::new());
        for (at, [operation, wires @ ..]) in gates.iter().enumerate() {
            let known = *operation <= MUX && wires.iter().all(|wire| wire / 2 < depths.len());
            require(known, || format!("gate {at} has an unknown operation or wire"))?;
            let level = wires.iter().map(|wire| depths[wire / 2]).max().unwrap_or(0);
            levels.resize_with(levels.len().max(level + 1), Vec::new);
            levels[level].push(at);
            depths.push(level + 1);
        }
        let known = outputs.iter().all(|wire| wire / 2 < depths.len());
        require(known, || "an output is an unknown wire".into())?;
        Ok(Self { gates, levels, outputs })
    }

    fn evaluate(&self, key: &ServerKey, inputs: Vec<Ciphertext>) -> Vec<Ciphertext> {
        let mut nodes = vec![key.trivial_encrypt(false)];
        nodes.extend(inputs);
        let first_gate = nodes.len();
        nodes.resize(first_gate + self.gates.len(), key.trivial_encrypt(false));
        let read = |nodes: &[Ciphertext], wire: usize| match wire % 2 {
            0 => nodes[wire / 2].clone(),
            _ => key.not(&nodes[wire / 2]),
        };
        for level in &self.levels {
            let run = |&at: &usize| {
                let [operation, wires @ ..] = self.gates[at];
                let [a, b, c] = wires.map(|wire| read(&nodes, wire));
                match operation {
                    AND => key.and(&a, &b),
                    XOR => key.xor(&a, &b),
                    _ => key.mux(&a, &b, &c),
                }
            };
            let results: Vec<_> = level.par_iter().map(run).collect();
            for (at, result) in level.iter().zip(results) {
                nodes[first_gate + at] = result;
            }
        }
        self.outputs.iter().map(|&wire| read(&nodes, wire)).collect()
    }
}
