# Records the unit costs of `assay advise lookup`: a small case of each kind.
format: 1
study: lookup-costs
experiments:
  - workload: lookup
    backends: [tfhe-rs]
    variants: [haar, haar-tuned, bior-fused]
    params: {function: tanh, domain: [-4, 4], precision_bits: 13, table_bits: 8}
    rounds: 2
  - workload: lookup
    backends: [lattigo, seal]
    variants: [polynomial]
    params: {function: tanh, domain: [-4, 4], degree: 47}
    rounds: 3
  - workload: lookup
    backends: [seal]
    variants: [haar, bior]
    params: {function: tanh, domain: [-4, 4], precision_bits: 10, table_bits: 6}
    rounds: 3
