# Records the unit costs of `assay advise lookup`: one small table of each kind.
format: 1
study: lookup-costs
experiments:
  - workload: lookup
    backends: [tfhe-rs]
    variants: [haar, bior-fused]
    params: {function: tanh, domain: [-4, 4], precision_bits: 11, table_bits: 10}
    rounds: 3
