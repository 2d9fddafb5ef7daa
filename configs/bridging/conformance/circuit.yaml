study: conformance
experiments:
  # Half the slots hold the bounds of each input, and equal values.
  - workload: circuit
    backends: ["*"]
    params: {program: edges.py, width: 2, signed: true, ring_degree: 8192}
    rounds: 2
  - workload: circuit
    backends: [tfhe-rs]
    variants: [radix]
    params: {program: mux, width: 4, signed: true}
    rounds: 2
