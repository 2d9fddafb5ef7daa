//! A circuit modulo 2 (docs/circuits.md) on Boolean gates: a sum is an XOR, a product an AND.

use crate::{claims, serialized_bytes};
use assay_kit::{Call, Failure, Result, Runner, require};
use rayon::prelude::*;
use tfhe::boolean::prelude::*;

const FORMAT_VERSION: u64 = 1;

#[derive(Clone, Copy)]
enum Gate {
    Input(usize),
    Constant(bool),
    Xor(usize, usize),
    And(usize, usize),
    Not(usize),
}

pub fn setup(call: &mut Call) -> Result<Runner> {
    let format: u64 = call.arg("format")?;
    require(format == FORMAT_VERSION, || format!("unknown circuit format {format}"))?;
    let (client, server) = call.timed("keygen", gen_keys);
    call.key(claims::boolean());
    call.metric("key_bytes", serialized_bytes(&server)?);
    Ok(Box::new(move |call| {
        let bits: Vec<i64> = call.array("inputs")?;
        let gates = parse(&call.array("gates")?, bits.len())?;
        let inputs: Vec<_> =
            call.timed("encrypt", || bits.iter().map(|&bit| client.encrypt(bit == 1)).collect());
        let wires = call.timed("evaluate", || evaluate(&server, &gates, &inputs));
        let outputs: Vec<_> =
            call.array::<i64>("outputs")?.iter().map(|&wire| &wires[wire as usize]).collect();
        let results: Vec<i64> = call
            .timed("decrypt", || outputs.iter().map(|bit| client.decrypt(bit).into()).collect());
        call.metric("upload_bytes", serialized_bytes(&inputs)?);
        call.metric("download_bytes", serialized_bytes(&outputs)?);
        call.output("results", &results)
    }))
}

fn parse(triples: &[i64], inputs: usize) -> Result<Vec<Gate>> {
    let gate = |(wire, triple): (usize, &[i64])| {
        let (a, b) = (triple[1] as usize, triple[2] as usize);
        match triple[0] {
            0 if b < inputs => Ok(Gate::Input(b)),
            1 => Ok(Gate::Constant(b == 1)),
            2 | 3 if a.max(b) < wire => Ok(Gate::Xor(a, b)),
            4 if a.max(b) < wire => Ok(Gate::And(a, b)),
            5 | 6 if a < wire && b == 1 => Ok(Gate::Not(a)),
            _ => Err(Failure::Error(format!("gate {wire}, {triple:?}, is not a Boolean gate"))),
        }
    };
    triples.chunks_exact(3).enumerate().map(gate).collect()
}

/// Groups the gates so that each reads only from earlier groups.
fn layers(gates: &[Gate]) -> Vec<Vec<usize>> {
    let mut heights: Vec<usize> = Vec::new();
    let mut layers: Vec<Vec<usize>> = Vec::new();
    for (wire, gate) in gates.iter().enumerate() {
        let height = match *gate {
            Gate::Input(_) | Gate::Constant(_) => 0,
            Gate::Xor(a, b) | Gate::And(a, b) => 1 + heights[a].max(heights[b]),
            Gate::Not(a) => 1 + heights[a],
        };
        heights.push(height);
        layers.resize_with(layers.len().max(height + 1), Vec::new);
        layers[height].push(wire);
    }
    layers
}

fn evaluate(key: &ServerKey, gates: &[Gate], inputs: &[Ciphertext]) -> Vec<Ciphertext> {
    let mut wires = vec![key.trivial_encrypt(false); gates.len()];
    for layer in layers(gates) {
        let apply = |&wire: &usize| match gates[wire] {
            Gate::Input(row) => inputs[row].clone(),
            Gate::Constant(bit) => key.trivial_encrypt(bit),
            Gate::Xor(a, b) => key.xor(&wires[a], &wires[b]),
            Gate::And(a, b) => key.and(&wires[a], &wires[b]),
            Gate::Not(a) => key.not(&wires[a]),
        };
        let values: Vec<_> = layer.par_iter().map(apply).collect();
        for (wire, value) in layer.into_iter().zip(values) {
            wires[wire] = value;
        }
    }
    wires
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn independent_gates_share_a_layer() {
        let gates = parse(&[0, 0, 0, 0, 0, 1, 2, 0, 1, 4, 0, 1, 5, 2, 1], 2).unwrap();
        assert_eq!(layers(&gates), [vec![0, 1], vec![2, 3], vec![4]]);
    }

    #[test]
    fn a_gate_that_is_not_boolean_or_reads_ahead_is_refused() {
        for gate in [[7, 0, 3], [2, 0, 1], [0, 0, 1], [4, -1, 0]] {
            assert!(parse(&[[0, 0, 0], gate].concat(), 1).is_err(), "{gate:?}");
        }
    }
}
