study: ripple
title: "Ripple: lookup tables compressed by wavelets"
paper: >-
  C. Gouert, M. Ugurbil, D. Mouris, M. de Vega and N. G. Tsoutsos. Ripple: Accelerating
  Programmable Bootstraps for FHE with Wavelet Approximations.
experiments:
  # Errors, all scored on x ≥ 0. Where the sign half is unused, the table has T − 1 bits.
  - &errors
    workload: lookup
    backends: [model]
    variants: [quantized, haar, bior, bior-fused]
    exhibits: [table1]
    points: &rows
      - &sqrt24 {function: sqrt, <<: &w24 {domain: [0, 128], precision_bits: 16, table_bits: 11}}
      - &reciprocal24 {function: reciprocal, <<: *w24, scored: [1, 128], singularities: [{x: 0}]}
      - {function: rsqrt, <<: *w24, scored: [1, 128], singularities: [{x: 0}]}
      - {function: log2, <<: *w24, scored: [1, 128], singularities: [{x: 0}]}
      - &sigmoid24 {function: sigmoid, <<: &s24 {domain: [-8, 8], scored: [0, 8], precision_bits: 16, table_bits: 12}}
      - {function: erf, <<: *s24}
      - {function: tanh, <<: *s24}
      - {function: sqrt, <<: &w32 {domain: [0, 2048], precision_bits: 20, table_bits: 15}}
      - {function: reciprocal, <<: *w32, scored: [1, 2048], singularities: [{x: 0}]}
      - {function: rsqrt, <<: *w32, scored: [1, 2048], singularities: [{x: 0}]}
      - {function: log2, <<: *w32, singularities: [{x: 0}]}
      - {function: sigmoid, <<: &s32 {domain: [-8, 8], scored: [0, 8], precision_bits: 20, table_bits: 16}}
      - {function: erf, <<: *s32}
      - {function: tanh, <<: *s32}
  # §5's quantisation drops half of the whole word, and the starred rows at W=24 follow it. At W=32
  # they do not: there it has Haar's cells on [−8, 8), as above.
  - <<: *errors
    variants: [quantized]
    params: {domain: [-128, 128], scored: [0, 8], precision_bits: 16, table_bits: 12}
    points: [{function: sigmoid}, {function: erf}, {function: tanh}]
  # How much of `bior-fused`'s smaller error is only its rounding.
  - <<: *errors
    variants: [bior]
    params: {round_to_nearest: true}
    points: [*sqrt24, *reciprocal24, *sigmoid24]
    scales:
      standard: {points: *rows}
  # Times, by the authors' protocols on a whole word of W bits. Each case makes its own keys.
  - &times
    workload: lookup
    backends: [tfhe-rs]
    variants: [paper-quantized, paper-haar, paper-bior, bior-fused]
    exhibits: [table1]
    params: {samples: 4096}
    points:
      - &root {function: sqrt, <<: &u24 {domain: [0, 256], scored: [1, 128], precision_bits: 16, table_bits: 12}}
    threads: all
    rounds: 1
    scales:
      standard:
        variants: &all [paper-full, paper-quantized, paper-haar, paper-bior, bior-fused]
        points:
          - *root
          - {function: reciprocal, <<: *u24, singularities: [{x: 0}]}
          - {function: rsqrt, <<: *u24, singularities: [{x: 0}]}
          - {function: log2, <<: *u24, singularities: [{x: 0}]}
          - {function: sigmoid, <<: &signed24 {domain: [-128, 128], precision_bits: 16, table_bits: 12}}
          - {function: erf, <<: *signed24}
          - {function: tanh, <<: *signed24}
          - {function: sqrt, <<: &u32 {domain: [0, 4096], scored: [1, 2048], precision_bits: 20, table_bits: 16}}
          - {function: reciprocal, <<: *u32, singularities: [{x: 0}]}
          - {function: rsqrt, <<: *u32, singularities: [{x: 0}]}
          - {function: log2, <<: *u32, singularities: [{x: 0}]}
          - {function: sigmoid, <<: &signed32 {domain: [-2048, 2048], precision_bits: 20, table_bits: 16}}
          - {function: erf, <<: *signed32}
          - {function: tanh, <<: *signed32}
        rounds: 3
      paper: {params: {check_edges: true}, rounds: 9}
  # All of each protocol's work, on one thread. With one core, this is the first case above.
  - <<: *times
    only: [standard, paper]
    variants: *all
    threads: 1
    rounds: 3
    scales:
      paper: {params: {check_edges: true}, rounds: 9}
  # The starred rows with Algorithm 1.
  - <<: *times
    only: [standard, paper]
    variants: [paper-haar, paper-bior]
    points:
      - {function: sigmoid, <<: [*signed24, &sigmoid {symmetry: {y: 0.5}, tails: {interval: [-8, 8], left: [0], right: [1]}}]}
      - {function: erf, <<: [*signed24, &odd {symmetry: {y: 0}, tails: {interval: [-8, 8], left: [-1], right: [1]}}]}
      - {function: tanh, <<: [*signed24, *odd]}
      - {function: sigmoid, <<: [*signed32, *sigmoid]}
      - {function: erf, <<: [*signed32, *odd]}
      - {function: tanh, <<: [*signed32, *odd]}
    scales:
      paper: {params: {check_edges: true}, rounds: 9}
