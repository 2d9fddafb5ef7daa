study: ripple
facts:
  # Table 1's seconds on 48 virtual cores, by function and W.
  table1_seconds:
    sqrt-24: {bior: 3.1, haar: 2.3}
    reciprocal-24: {bior: 3.1, haar: 2.4}
    rsqrt-24: {bior: 3.1, haar: 2.4}
    log2-24: {bior: 3.1, haar: 2.3}
    sigmoid-24: {bior: 3.3, haar: 2.3}
    erf-24: {bior: 3.3, haar: 2.4}
    tanh-24: {bior: 3.3, haar: 2.4}
    sqrt-32: {bior: 4.2, haar: 3.2}
    reciprocal-32: {bior: 4.2, haar: 3.2}
    rsqrt-32: {bior: 4.1, haar: 3.2}
    log2-32: {bior: 4.1, haar: 3.2}
    sigmoid-32: {bior: 4.3, haar: 3.2}
    erf-32: {bior: 4.3, haar: 3.2}
    tanh-32: {bior: 4.3, haar: 3.2}
claims:
  - exhibit: table1
    decided_on: [model]
    rule:
      within: 0.1
      reason: Errors do not depend on the machine, but the paper leaves rounding and the scored inputs unstated
    items:
      - {id: table1-error-sqrt-24-quantized, published: 2.79e-3, statement: "Mean error of quantisation for √x at W=24",
         where: {function: sqrt, word_bits: 24, variant: quantized}}
      - {id: table1-error-sqrt-24-haar, published: 1.37e-3, statement: "Mean error of Haar for √x at W=24",
         where: {function: sqrt, word_bits: 24, variant: haar}}
      - {id: table1-error-sqrt-24-bior, published: 1.92e-5, statement: "Mean error of biorthogonal for √x at W=24",
         where: {function: sqrt, word_bits: 24, variant: bior}}
      - {id: table1-error-reciprocal-24-quantized, published: 2.45e-4, statement: "Mean error of quantisation for 1/x at W=24",
         where: {function: reciprocal, word_bits: 24, variant: quantized}}
      - {id: table1-error-reciprocal-24-haar, published: 1.26e-4, statement: "Mean error of Haar for 1/x at W=24",
         where: {function: reciprocal, word_bits: 24, variant: haar}}
      - {id: table1-error-reciprocal-24-bior, published: 8.62e-6, statement: "Mean error of biorthogonal for 1/x at W=24",
         where: {function: reciprocal, word_bits: 24, variant: bior}}
      - {id: table1-error-rsqrt-24-quantized, published: 2.19e-4, statement: "Mean error of quantisation for 1/√x at W=24",
         where: {function: rsqrt, word_bits: 24, variant: quantized}}
      - {id: table1-error-rsqrt-24-haar, published: 1.14e-4, statement: "Mean error of Haar for 1/√x at W=24",
         where: {function: rsqrt, word_bits: 24, variant: haar}}
      - {id: table1-error-rsqrt-24-bior, published: 8.24e-6, statement: "Mean error of biorthogonal for 1/√x at W=24",
         where: {function: rsqrt, word_bits: 24, variant: bior}}
      - {id: table1-error-log2-24-quantized, published: 1.73e-3, statement: "Mean error of quantisation for log x at W=24",
         where: {function: log2, word_bits: 24, variant: quantized}}
      - {id: table1-error-log2-24-haar, published: 8.61e-4, statement: "Mean error of Haar for log x at W=24",
         where: {function: log2, word_bits: 24, variant: haar}}
      - {id: table1-error-log2-24-bior, published: 7.42e-6, statement: "Mean error of biorthogonal for log x at W=24",
         where: {function: log2, word_bits: 24, variant: bior}}
      - {id: table1-error-sigmoid-24-quantized, published: 1.97e-2, statement: "Mean error of quantisation for σ at W=24",
         where: {function: sigmoid, word_bits: 24, variant: quantized, whole_word: true},
         cause: "Probably a misprint: ours has the published digits and is a tenth of it, while erf and tanh match in the same setting"}
      - {id: table1-error-sigmoid-24-haar, published: 6.37e-5, statement: "Mean error of Haar for σ at W=24",
         where: {function: sigmoid, word_bits: 24, variant: haar}}
      - {id: table1-error-sigmoid-24-bior, published: 6.73e-6, statement: "Mean error of biorthogonal for σ at W=24",
         where: {function: sigmoid, word_bits: 24, variant: bior}}
      - {id: table1-error-erf-24-quantized, published: 3.96e-3, statement: "Mean error of quantisation for erf at W=24",
         where: {function: erf, word_bits: 24, variant: quantized, whole_word: true}}
      - {id: table1-error-erf-24-haar, published: 1.28e-4, statement: "Mean error of Haar for erf at W=24",
         where: {function: erf, word_bits: 24, variant: haar}}
      - {id: table1-error-erf-24-bior, published: 8.89e-6, statement: "Mean error of biorthogonal for erf at W=24",
         where: {function: erf, word_bits: 24, variant: bior}}
      - {id: table1-error-tanh-24-quantized, published: 3.96e-3, statement: "Mean error of quantisation for tanh at W=24",
         where: {function: tanh, word_bits: 24, variant: quantized, whole_word: true}}
      - {id: table1-error-tanh-24-haar, published: 1.28e-4, statement: "Mean error of Haar for tanh at W=24",
         where: {function: tanh, word_bits: 24, variant: haar}}
      - {id: table1-error-tanh-24-bior, published: 9.41e-6, statement: "Mean error of biorthogonal for tanh at W=24",
         where: {function: tanh, word_bits: 24, variant: bior}}
      - {id: table1-error-sqrt-32-quantized, published: 6.93e-4, statement: "Mean error of quantisation for √x at W=32",
         where: {function: sqrt, word_bits: 32, variant: quantized}}
      - {id: table1-error-sqrt-32-haar, published: 3.45e-4, statement: "Mean error of Haar for √x at W=32",
         where: {function: sqrt, word_bits: 32, variant: haar}}
      - {id: table1-error-sqrt-32-bior, published: 1.35e-6, statement: "Mean error of biorthogonal for √x at W=32",
         where: {function: sqrt, word_bits: 32, variant: bior}}
      - {id: table1-error-reciprocal-32-quantized, published: 1.57e-5, statement: "Mean error of quantisation for 1/x at W=32",
         where: {function: reciprocal, word_bits: 32, variant: quantized}}
      - {id: table1-error-reciprocal-32-haar, published: 8.03e-6, statement: "Mean error of Haar for 1/x at W=32",
         where: {function: reciprocal, word_bits: 32, variant: haar}}
      - {id: table1-error-reciprocal-32-bior, published: 5.37e-7, statement: "Mean error of biorthogonal for 1/x at W=32",
         where: {function: reciprocal, word_bits: 32, variant: bior}}
      - {id: table1-error-rsqrt-32-quantized, published: 1.49e-5, statement: "Mean error of quantisation for 1/√x at W=32",
         where: {function: rsqrt, word_bits: 32, variant: quantized}}
      - {id: table1-error-rsqrt-32-haar, published: 7.70e-6, statement: "Mean error of Haar for 1/√x at W=32",
         where: {function: rsqrt, word_bits: 32, variant: haar}}
      - {id: table1-error-rsqrt-32-bior, published: 5.07e-7, statement: "Mean error of biorthogonal for 1/√x at W=32",
         where: {function: rsqrt, word_bits: 32, variant: bior}}
      - {id: table1-error-log2-32-quantized, published: 3.99e-4, statement: "Mean error of quantisation for log x at W=32",
         where: {function: log2, word_bits: 32, variant: quantized}}
      - {id: table1-error-log2-32-haar, published: 1.47e-4, statement: "Mean error of Haar for log x at W=32",
         where: {function: log2, word_bits: 32, variant: haar}}
      - {id: table1-error-log2-32-bior, published: 1.31e-4, statement: "Mean error of biorthogonal for log x at W=32",
         not_run: "The cells at log 0 make most of this error, and the paper does not say how it treats them. The exhibit gives ours"}
      - {id: table1-error-sigmoid-32-quantized, published: 7.68e-6, statement: "Mean error of quantisation for σ at W=32",
         where: {function: sigmoid, word_bits: 32, variant: quantized}}
      - {id: table1-error-sigmoid-32-haar, published: 3.97e-6, statement: "Mean error of Haar for σ at W=32",
         where: {function: sigmoid, word_bits: 32, variant: haar}}
      - {id: table1-error-sigmoid-32-bior, published: 4.20e-7, statement: "Mean error of biorthogonal for σ at W=32",
         where: {function: sigmoid, word_bits: 32, variant: bior}}
      - {id: table1-error-erf-32-quantized, published: 1.54e-5, statement: "Mean error of quantisation for erf at W=32",
         where: {function: erf, word_bits: 32, variant: quantized}}
      - {id: table1-error-erf-32-haar, published: 7.95e-6, statement: "Mean error of Haar for erf at W=32",
         where: {function: erf, word_bits: 32, variant: haar}}
      - {id: table1-error-erf-32-bior, published: 5.31e-7, statement: "Mean error of biorthogonal for erf at W=32",
         where: {function: erf, word_bits: 32, variant: bior}}
      - {id: table1-error-tanh-32-quantized, published: 1.54e-5, statement: "Mean error of quantisation for tanh at W=32",
         where: {function: tanh, word_bits: 32, variant: quantized}}
      - {id: table1-error-tanh-32-haar, published: 7.91e-6, statement: "Mean error of Haar for tanh at W=32",
         where: {function: tanh, word_bits: 32, variant: haar}}
      - {id: table1-error-tanh-32-bior, published: 5.19e-7, statement: "Mean error of biorthogonal for tanh at W=32",
         where: {function: tanh, word_bits: 32, variant: bior}}
  # Haar's two lookups run side by side, and little else here is parallel, so they need two threads.
  # For 1/√x and σ, the authors' program makes two plain lookups in a row, of an inner function and
  # an outer one.
  - exhibit: table1
    decided_on: [tfhe-rs]
    rule: &ratios
      within: 0.25
      reason: Only ratios of times carry over to another machine and library version; these are of wall time
    where: {least_threads: 2}
    items:
      - {id: table1-time-sqrt-24-full, published: 4.13, statement: "Time of the full table over Haar's for √x at W=24 (9.5 s and 2.3 s)",
         where: {function: sqrt, word_bits: 24, variant: full}}
      - {id: table1-time-sqrt-24-quantized, published: 1.04, statement: "Time of quantisation over Haar's for √x at W=24 (2.4 s and 2.3 s)",
         where: {function: sqrt, word_bits: 24, variant: quantized}}
      - {id: table1-time-reciprocal-24-full, published: 3.96, statement: "Time of the full table over Haar's for 1/x at W=24 (9.5 s and 2.4 s)",
         where: {function: reciprocal, word_bits: 24, variant: full}}
      - {id: table1-time-reciprocal-24-quantized, published: 1, statement: "Time of quantisation over Haar's for 1/x at W=24 (2.4 s and 2.4 s)",
         where: {function: reciprocal, word_bits: 24, variant: quantized}}
      - {id: table1-time-rsqrt-24-full, published: 7.54, statement: "Twice the time of one full lookup, as the authors make two in a row, over Haar's for 1/√x at W=24 (18.1 s and 2.4 s)",
         where: {function: rsqrt, word_bits: 24, variant: full, in_a_row: 2}}
      - {id: table1-time-rsqrt-24-quantized, published: 2, statement: "Twice the time of one quantised lookup, as the authors make two in a row, over Haar's for 1/√x at W=24 (4.8 s and 2.4 s)",
         where: {function: rsqrt, word_bits: 24, variant: quantized, in_a_row: 2}}
      - {id: table1-time-log2-24-full, published: 4.13, statement: "Time of the full table over Haar's for log x at W=24 (9.5 s and 2.3 s)",
         where: {function: log2, word_bits: 24, variant: full}}
      - {id: table1-time-log2-24-quantized, published: 1.04, statement: "Time of quantisation over Haar's for log x at W=24 (2.4 s and 2.3 s)",
         where: {function: log2, word_bits: 24, variant: quantized}}
      - {id: table1-time-sigmoid-24-full, published: 8.26, statement: "Twice the time of one full lookup, as the authors make two in a row, over Haar's for σ at W=24 (19.0 s and 2.3 s)",
         where: {function: sigmoid, word_bits: 24, variant: full, in_a_row: 2}}
      - {id: table1-time-sigmoid-24-quantized, published: 2.09, statement: "Twice the time of one quantised lookup, as the authors make two in a row, over Haar's for σ at W=24 (4.8 s and 2.3 s)",
         where: {function: sigmoid, word_bits: 24, variant: quantized, in_a_row: 2}}
      - {id: table1-time-erf-24-full, published: 3.92, statement: "Time of the full table over Haar's for erf at W=24 (9.4 s and 2.4 s)",
         where: {function: erf, word_bits: 24, variant: full}}
      - {id: table1-time-erf-24-quantized, published: 1, statement: "Time of quantisation over Haar's for erf at W=24 (2.4 s and 2.4 s)",
         where: {function: erf, word_bits: 24, variant: quantized}}
      - {id: table1-time-tanh-24-full, published: 3.96, statement: "Time of the full table over Haar's for tanh at W=24 (9.5 s and 2.4 s)",
         where: {function: tanh, word_bits: 24, variant: full}}
      - {id: table1-time-tanh-24-quantized, published: 1, statement: "Time of quantisation over Haar's for tanh at W=24 (2.4 s and 2.4 s)",
         where: {function: tanh, word_bits: 24, variant: quantized}}
      - {id: table1-time-sqrt-32-quantized, published: 1, statement: "Time of quantisation over Haar's for √x at W=32 (3.2 s and 3.2 s)",
         where: {function: sqrt, word_bits: 32, variant: quantized}}
      - {id: table1-time-reciprocal-32-quantized, published: 1, statement: "Time of quantisation over Haar's for 1/x at W=32 (3.2 s and 3.2 s)",
         where: {function: reciprocal, word_bits: 32, variant: quantized}}
      - {id: table1-time-rsqrt-32-quantized, published: 1.97, statement: "Twice the time of one quantised lookup, as the authors make two in a row, over Haar's for 1/√x at W=32 (6.3 s and 3.2 s)",
         where: {function: rsqrt, word_bits: 32, variant: quantized, in_a_row: 2}}
      - {id: table1-time-log2-32-quantized, published: 1, statement: "Time of quantisation over Haar's for log x at W=32 (3.2 s and 3.2 s)",
         where: {function: log2, word_bits: 32, variant: quantized}}
      - {id: table1-time-sigmoid-32-quantized, published: 1.97, statement: "Twice the time of one quantised lookup, as the authors make two in a row, over Haar's for σ at W=32 (6.3 s and 3.2 s)",
         where: {function: sigmoid, word_bits: 32, variant: quantized, in_a_row: 2}}
      - {id: table1-time-erf-32-quantized, published: 0.969, statement: "Time of quantisation over Haar's for erf at W=32 (3.1 s and 3.2 s)",
         where: {function: erf, word_bits: 32, variant: quantized}}
      - {id: table1-time-tanh-32-quantized, published: 1, statement: "Time of quantisation over Haar's for tanh at W=32 (3.2 s and 3.2 s)",
         where: {function: tanh, word_bits: 32, variant: quantized}}
  - exhibit: table1
    decided_on: [tfhe-rs]
    rule: {at_least: 1, reason: "The text says only which is slower; the ratio is of all the work, on one thread"}
    metric: evaluate_cpu
    of: paper-bior
    over: paper-haar
    items:
      - {id: bior-speed, in_text: true, published: slower, statement: Biorthogonal is slower than Haar,
         where: {function: sqrt, precision_bits: 16, threads: 1}}
  # Most of the work is in the two products, which the paper spreads over its 48 virtual cores.
  - exhibit: table1
    decided_on: [tfhe-rs]
    rule:
      at_least: 1
      reason: The least margin by which a row's ratio of wall times lies within 25% of the paper's
    items:
      - {id: table1-time-bior, published: 1.28 to 1.43, where: {least_threads: 48, within: 0.25},
         statement: "Time of biorthogonal over Haar's, in each of the 14 rows"}
