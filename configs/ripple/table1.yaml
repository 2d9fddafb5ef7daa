study: ripple
title: "Ripple: lookup tables compressed by wavelets"
paper: >-
  C. Gouert, M. Ugurbil, D. Mouris, M. de Vega and N. G. Tsoutsos. Ripple: Accelerating
  Programmable Bootstraps for FHE with Wavelet Approximations.
experiments:
  # Errors. Functions of x ≥ 0 leave the sign half unused, so their tables have T − 1 bits.
  - workload: lookup
    backends: [model]
    variants: [quantized, haar, bior, bior-fused]
    exhibits: [table1]
    points: &rows
      - {function: sqrt, <<: &w24 {domain: [0, 128], precision_bits: 16, table_bits: 11}}
      - {function: reciprocal, <<: *w24, scored: [1, 128], singularities: [{x: 0}]}
      - {function: rsqrt, <<: *w24, scored: [1, 128], singularities: [{x: 0}]}
      - {function: log2, <<: *w24, scored: [1, 128], singularities: [{x: 0}]}
      - &sigmoid24 {function: sigmoid, domain: [-8, 8], precision_bits: 16, table_bits: 12}
      - {function: erf, domain: [-8, 8], precision_bits: 16, table_bits: 12}
      - {function: tanh, domain: [-8, 8], precision_bits: 16, table_bits: 12}
      - {function: sqrt, <<: &w32 {domain: [0, 2048], precision_bits: 20, table_bits: 15}}
      - {function: reciprocal, <<: *w32, scored: [1, 2048], singularities: [{x: 0}]}
      - {function: rsqrt, <<: *w32, scored: [1, 2048], singularities: [{x: 0}]}
      - {function: log2, <<: *w32, singularities: [{x: 0}]}
      - &sigmoid32 {function: sigmoid, domain: [-8, 8], precision_bits: 20, table_bits: 16}
      - {function: erf, domain: [-8, 8], precision_bits: 20, table_bits: 16}
      - {function: tanh, domain: [-8, 8], precision_bits: 20, table_bits: 16}
  # Times. Each case makes its own keys, so `quick` has few.
  - &times
    workload: lookup
    backends: [tfhe-rs]
    variants: [full, quantized, haar, bior, bior-fused]
    exhibits: [table1]
    points: [*sigmoid24]
    threads: all
    rounds: 1
    scales:
      standard:
        points: [{function: sqrt, <<: *w24}, {function: sqrt, <<: *w32}]
        threads: [1, all]
        rounds: null
        budget: 120
      paper: {points: *rows, params: {check_edges: true}, rounds: 9}
  - <<: *times
    only: [quick]
    variants: [bior, bior-fused]
    points: [*sigmoid32]
    threads: 1
