# What the scripts in this folder run: a model, and the real backend that is cheapest to build.
study: trial
experiments:
  - workload: lookup
    backends: [model]
    variants: [quantized, haar]
    params: {function: tanh(x), domain: [-8, 8], precision_bits: 12, table_bits: 8}
  - workload: client
    backends: [c-client]
    params: {limbs: 5, count: 512}
    sweep: {ring_degree: [1024, 2048]}
    rounds: 3
