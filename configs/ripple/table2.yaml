study: ripple
experiments:
  # As in Table 1, the baseline is scored on x ≥ 0.
  - &table2
    workload: lookup
    backends: [model]
    variants: [haar, bior, bior-fused]
    exhibits: [table2]
    params: {domain: [-128, 128], precision_bits: 16, table_bits: 12}
    points:
      - {function: sigmoid, scored: &positive [0, 2048]}
      - {function: sigmoid, symmetry: {y: 0.5}, tails: {interval: [-8, 8], left: [0], right: [1]}}
      - {function: erf, scored: *positive}
      - {function: erf, symmetry: {y: 0}, tails: {interval: [-8, 8], left: [-1], right: [1]}}
      - {function: tanh, scored: *positive}
      - {function: tanh, symmetry: {y: 0}, tails: {interval: [-8, 8], left: [-1], right: [1]}}
  - <<: *table2
    params: {domain: [-2048, 2048], precision_bits: 20, table_bits: 16}
claims:
  - exhibit: table2
    rule:
      within: 0.1
      reason: Errors do not depend on the machine, but the paper leaves rounding and the scored inputs unstated
    items:
      - {id: table2-sigmoid-24-haar-baseline, published: 7.82e-3, statement: "Largest error of Haar for σ at W=24, with a table over the whole word",
         where: {function: sigmoid, word_bits: 24, variant: haar, column: baseline}}
      - {id: table2-sigmoid-24-haar-optimised, published: 2.57e-4, statement: "Largest error of Haar for σ at W=24, with Algorithm 1, tails left out",
         where: {function: sigmoid, word_bits: 24, variant: haar, column: optimised}}
      - {id: table2-sigmoid-24-bior-baseline, published: 3.60e-5, statement: "Largest error of biorthogonal for σ at W=24, with a table over the whole word",
         where: {function: sigmoid, word_bits: 24, variant: bior, column: baseline}}
      - {id: table2-sigmoid-24-bior-optimised, published: 1.65e-5, statement: "Largest error of biorthogonal for σ at W=24, with Algorithm 1, tails left out",
         where: {function: sigmoid, word_bits: 24, variant: bior, column: optimised}}
      - {id: table2-erf-24-haar-baseline, published: 3.52e-2, statement: "Largest error of Haar for erf at W=24, with a table over the whole word",
         where: {function: erf, word_bits: 24, variant: haar, column: baseline}}
      - {id: table2-erf-24-haar-optimised, published: 1.11e-3, statement: "Largest error of Haar for erf at W=24, with Algorithm 1, tails left out",
         where: {function: erf, word_bits: 24, variant: haar, column: optimised}}
      - {id: table2-erf-24-bior-baseline, published: 3.34e-4, statement: "Largest error of biorthogonal for erf at W=24, with a table over the whole word",
         where: {function: erf, word_bits: 24, variant: bior, column: baseline}}
      - {id: table2-erf-24-bior-optimised, published: 3.43e-5, statement: "Largest error of biorthogonal for erf at W=24, with Algorithm 1, tails left out",
         where: {function: erf, word_bits: 24, variant: bior, column: optimised}}
      - {id: table2-tanh-24-haar-baseline, published: 3.12e-2, statement: "Largest error of Haar for tanh at W=24, with a table over the whole word",
         where: {function: tanh, word_bits: 24, variant: haar, column: baseline}}
      - {id: table2-tanh-24-haar-optimised, published: 9.82e-4, statement: "Largest error of Haar for tanh at W=24, with Algorithm 1, tails left out",
         where: {function: tanh, word_bits: 24, variant: haar, column: optimised}}
      - {id: table2-tanh-24-bior-baseline, published: 2.67e-4, statement: "Largest error of biorthogonal for tanh at W=24, with a table over the whole word",
         where: {function: tanh, word_bits: 24, variant: bior, column: baseline}}
      - {id: table2-tanh-24-bior-optimised, published: 3.01e-5, statement: "Largest error of biorthogonal for tanh at W=24, with Algorithm 1, tails left out",
         where: {function: tanh, word_bits: 24, variant: bior, column: optimised}}
      - {id: table2-sigmoid-32-haar-baseline, published: 7.81e-3, statement: "Largest error of Haar for σ at W=32, with a table over the whole word",
         where: {function: sigmoid, word_bits: 32, variant: haar, column: baseline}}
      - {id: table2-sigmoid-32-haar-optimised, published: 1.61e-5, statement: "Largest error of Haar for σ at W=32, with Algorithm 1, tails left out",
         where: {function: sigmoid, word_bits: 32, variant: haar, column: optimised}}
      - {id: table2-sigmoid-32-bior-baseline, published: 3.16e-5, statement: "Largest error of biorthogonal for σ at W=32, with a table over the whole word",
         where: {function: sigmoid, word_bits: 32, variant: bior, column: baseline}}
      - {id: table2-sigmoid-32-bior-optimised, published: 1.04e-6, statement: "Largest error of biorthogonal for σ at W=32, with Algorithm 1, tails left out",
         where: {function: sigmoid, word_bits: 32, variant: bior, column: optimised}}
      - {id: table2-erf-32-haar-baseline, published: 3.52e-2, statement: "Largest error of Haar for erf at W=32, with a table over the whole word",
         where: {function: erf, word_bits: 32, variant: haar, column: baseline}}
      - {id: table2-erf-32-haar-optimised, published: 6.93e-5, statement: "Largest error of Haar for erf at W=32, with Algorithm 1, tails left out",
         where: {function: erf, word_bits: 32, variant: haar, column: optimised}}
      - {id: table2-erf-32-bior-baseline, published: 3.16e-4, statement: "Largest error of biorthogonal for erf at W=32, with a table over the whole word",
         where: {function: erf, word_bits: 32, variant: bior, column: baseline}}
      - {id: table2-erf-32-bior-optimised, published: 2.15e-6, statement: "Largest error of biorthogonal for erf at W=32, with Algorithm 1, tails left out",
         where: {function: erf, word_bits: 32, variant: bior, column: optimised}}
      - {id: table2-tanh-32-haar-baseline, published: 3.12e-2, statement: "Largest error of Haar for tanh at W=32, with a table over the whole word",
         where: {function: tanh, word_bits: 32, variant: haar, column: baseline}}
      - {id: table2-tanh-32-haar-optimised, published: 6.15e-5, statement: "Largest error of Haar for tanh at W=32, with Algorithm 1, tails left out",
         where: {function: tanh, word_bits: 32, variant: haar, column: optimised}}
      - {id: table2-tanh-32-bior-baseline, published: 2.51e-4, statement: "Largest error of biorthogonal for tanh at W=32, with a table over the whole word",
         where: {function: tanh, word_bits: 32, variant: bior, column: baseline}}
      - {id: table2-tanh-32-bior-optimised, published: 1.90e-6, statement: "Largest error of biorthogonal for tanh at W=32, with Algorithm 1, tails left out",
         where: {function: tanh, word_bits: 32, variant: bior, column: optimised}}
  - exhibit: table2
    rule: {within: 0.2, reason: "A ratio of two errors, each of which may be 10% off"}
    items:
      - {id: table2-sigmoid-24-haar-gain, published: 30, statement: "Gain of Algorithm 1 with Haar for σ at W=24, tails left out",
         where: {function: sigmoid, word_bits: 24, variant: haar, column: gain}}
      - {id: table2-sigmoid-24-bior-gain, published: 2.2, statement: "Gain of Algorithm 1 with biorthogonal for σ at W=24, tails left out",
         where: {function: sigmoid, word_bits: 24, variant: bior, column: gain}}
      - {id: table2-erf-24-haar-gain, published: 32, statement: "Gain of Algorithm 1 with Haar for erf at W=24, tails left out",
         where: {function: erf, word_bits: 24, variant: haar, column: gain}}
      - {id: table2-erf-24-bior-gain, published: 9.7, statement: "Gain of Algorithm 1 with biorthogonal for erf at W=24, tails left out",
         where: {function: erf, word_bits: 24, variant: bior, column: gain}}
      - {id: table2-tanh-24-haar-gain, published: 32, statement: "Gain of Algorithm 1 with Haar for tanh at W=24, tails left out",
         where: {function: tanh, word_bits: 24, variant: haar, column: gain}}
      - {id: table2-tanh-24-bior-gain, published: 8.9, statement: "Gain of Algorithm 1 with biorthogonal for tanh at W=24, tails left out",
         where: {function: tanh, word_bits: 24, variant: bior, column: gain}}
      - {id: table2-sigmoid-32-haar-gain, published: 485, statement: "Gain of Algorithm 1 with Haar for σ at W=32, tails left out",
         where: {function: sigmoid, word_bits: 32, variant: haar, column: gain}}
      - {id: table2-sigmoid-32-bior-gain, published: 30, statement: "Gain of Algorithm 1 with biorthogonal for σ at W=32, tails left out",
         where: {function: sigmoid, word_bits: 32, variant: bior, column: gain}}
      - {id: table2-erf-32-haar-gain, published: 508, statement: "Gain of Algorithm 1 with Haar for erf at W=32, tails left out",
         where: {function: erf, word_bits: 32, variant: haar, column: gain}}
      - {id: table2-erf-32-bior-gain, published: 147, statement: "Gain of Algorithm 1 with biorthogonal for erf at W=32, tails left out",
         where: {function: erf, word_bits: 32, variant: bior, column: gain}}
      - {id: table2-tanh-32-haar-gain, published: 507, statement: "Gain of Algorithm 1 with Haar for tanh at W=32, tails left out",
         where: {function: tanh, word_bits: 32, variant: haar, column: gain}}
      - {id: table2-tanh-32-bior-gain, published: 132, statement: "Gain of Algorithm 1 with biorthogonal for tanh at W=32, tails left out",
         where: {function: tanh, word_bits: 32, variant: bior, column: gain}}
