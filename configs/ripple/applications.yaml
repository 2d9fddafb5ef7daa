study: ripple
facts:
  # Appendix A: seconds to classify one penguin by 8 attributes at W=24, on 48 virtual cores.
  fig6_seconds:
    where: {attributes: 8, word_bits: 24}
    values: {paper-full: 13.3, paper-quantized: 6.2, paper-haar: 6, paper-bior: 7.8}
experiments:
  - &distance
    workload: distance
    backends: [model]
    variants: &scored [full, quantized, haar, bior, bior-fused, gates]
    exhibits: [fig5]
    sweep: {elements: [32, 64]}
  # A few terms, often enough for an interval.
  - &terms
    <<: *distance
    backends: [tfhe-rs]
    variants: [paper-haar, bior-fused, heir]
    params: {measured_elements: 1}
    sweep: {elements: [32]}
    threads: all
    rounds: 1
    scales:
      standard:
        variants: [paper-quantized, paper-haar, paper-bior, bior-fused, heir]
        params: {measured_elements: 2}
        sweep: {elements: [32, 64]}
        rounds: null
        budget: 240
      paper: {rounds: 15}
  # The whole sum, which also shows how far the time scaled up from a few terms is off.
  - <<: *terms
    only: [standard, paper]
    variants: [paper-quantized, paper-haar, paper-bior, bior-fused, gates, heir]
    params: {}
    scales:
      paper: {sweep: {elements: [32, 64]}, rounds: 5}
  - <<: *terms
    backends: [lattigo]
    variants: [polynomial]
    params: {}
    scales:
      standard: {backends: [lattigo, seal, openfhe-python], sweep: {elements: [32, 64]}, rounds: 3}
  - &logistic
    workload: logistic
    backends: [model]
    variants: *scored
    exhibits: [fig6]
    points: &widths
      - {attributes: 4, word_bits: 16}
      - {attributes: 4, word_bits: 24}
      - {attributes: 4, word_bits: 32}
      - {attributes: 8, word_bits: 24}
  - &penguin
    <<: *logistic
    backends: [tfhe-rs]
    variants: [paper-haar, bior-fused, gates, heir]
    points: [{attributes: 4, word_bits: 16}]
    threads: all
    rounds: 1
    scales:
      standard:
        variants: [paper-full, paper-quantized, paper-haar, paper-bior, bior-fused, heir]
        points: [{attributes: 4, word_bits: 16}, {attributes: 4, word_bits: 32}]
        rounds: null
        budget: 200
      paper: {rounds: 15}
  # As in the paper, the transpiler has no bar at W=24.
  - <<: *penguin
    only: [standard, paper]
    variants: [paper-full, paper-quantized, paper-haar, paper-bior, bior-fused]
    points: [{attributes: 4, word_bits: 24}, {attributes: 8, word_bits: 24}]
    scales:
      standard: {rounds: 3}
      paper: {rounds: 15}
  - <<: *penguin
    only: [standard, paper]
    variants: [gates]
    points: *widths
    scales:
      paper: {rounds: 15}
  - <<: *penguin
    backends: [lattigo]
    variants: [polynomial]
    scales:
      standard: {backends: [lattigo, seal, openfhe-python], points: *widths, rounds: 3}
# The paper's library, or else our cleartext model of its tables.
decided_on: [tfhe-rs, model]
claims:
  - exhibit: fig5
    rule: &faster {at_least: 1, reason: "The text says only which is faster; the ratio is of wall time, on equal threads"}
    items:
      - {id: fig5-32-quantized, published: faster, where: {elements: 32, variant: paper-quantized}, cause: &same "HEIR emits the library calls that the authors wrote by hand, where the transpiler made gates",
         statement: "With its square root, quantisation beats the squared distance of the transpiler's successor, HEIR (32 elements)"}
      - {id: fig5-32-haar, published: faster, where: {elements: 32, variant: paper-haar}, cause: *same,
         statement: "With its square root, Haar beats the squared distance of the transpiler's successor, HEIR (32 elements)"}
      - {id: fig5-32-bior, published: faster, where: {elements: 32, variant: paper-bior}, cause: *same,
         statement: "With its square root, biorthogonal beats the squared distance of the transpiler's successor, HEIR (32 elements)"}
      - {id: fig5-64-quantized, published: faster, where: {elements: 64, variant: paper-quantized}, cause: *same,
         statement: "With its square root, quantisation beats the squared distance of the transpiler's successor, HEIR (64 elements)"}
      - {id: fig5-64-haar, published: faster, where: {elements: 64, variant: paper-haar}, cause: *same,
         statement: "With its square root, Haar beats the squared distance of the transpiler's successor, HEIR (64 elements)"}
      - {id: fig5-64-bior, published: faster, where: {elements: 64, variant: paper-bior}, cause: *same,
         statement: "With its square root, biorthogonal beats the squared distance of the transpiler's successor, HEIR (64 elements)"}
      - {id: fig5-helm, published: faster, statement: Ripple beats HELM on the Euclidean distance,
         not_run: &helm HELM is in no package registry}
      - {id: fig5-romeo, published: faster, statement: Ripple beats Romeo on the Euclidean distance,
         not_run: &romeo Romeo is in no package registry}
  - exhibit: fig6
    rule: *faster
    where: {attributes: 4, least_threads: 2}
    items:
      - {id: fig6-16-transpiler, published: faster, where: {word_bits: 16, slower: heir, faster: paper-haar},
         statement: "Haar beats the transpiler's successor, HEIR, at W=16"}
      - {id: fig6-32-transpiler, published: faster, where: {word_bits: 32, slower: heir, faster: paper-haar},
         statement: "Haar beats the transpiler's successor, HEIR, at W=32"}
      - {id: fig6-helm, published: faster, statement: Ripple beats HELM on logistic regression, not_run: *helm}
      - {id: fig6-romeo, published: faster, statement: Ripple beats Romeo on logistic regression, not_run: *romeo}
      - {id: fig6-16-haar, published: faster, statement: Haar beats the full table at W=16,
         where: {word_bits: 16, slower: paper-full, faster: paper-haar}}
      - {id: fig6-24-haar, headline: true, published: faster, statement: Haar beats the full table at W=24,
         where: {word_bits: 24, slower: paper-full, faster: paper-haar}}
      # Most of the biorthogonal protocol is products, which the paper spreads over its cores.
      - {id: fig6-16-bior, in_text: true, published: faster, statement: The full table beats biorthogonal at W=16,
         where: {word_bits: 16, slower: paper-bior, faster: paper-full, least_threads: 48}}
      - {id: fig6-24-bior, in_text: true, published: faster, statement: Biorthogonal beats the full table at W=24,
         where: {word_bits: 24, slower: paper-full, faster: paper-bior, least_threads: 48}}
  # So is the sum, whose share of the time sets these ratios.
  - exhibit: fig6
    rule:
      within: 0.25
      reason: Only ratios of times carry over to another machine and library version; these are of wall time
    where: {attributes: 8, word_bits: 24, faster: paper-haar, least_threads: 48}
    items:
      - {id: fig6-8-full, in_text: true, published: 2.22, where: {slower: paper-full},
         statement: "Time of the full table over Haar's with 8 attributes (13.3 s and 6 s)"}
      - {id: fig6-8-quantized, in_text: true, published: 1.03, where: {slower: paper-quantized},
         statement: "Time of quantisation over Haar's with 8 attributes (6.2 s and 6 s)"}
      - {id: fig6-8-bior, in_text: true, published: 1.3, where: {slower: paper-bior},
         statement: "Time of biorthogonal over Haar's with 8 attributes (7.8 s and 6 s)"}
  - exhibit: fig6
    rule: {within: 0, reason: A count of right answers; the weights are our own}
    items:
      - {id: fig6-accuracy-full, published: 1, where: {attributes: 8, word_bits: 24, variant: full},
         statement: The full table classifies every penguin rightly with 8 attributes}
      - {id: fig6-accuracy-quantized, published: 1, where: {attributes: 8, word_bits: 24, variant: quantized},
         statement: Quantisation classifies every penguin rightly with 8 attributes}
      - {id: fig6-accuracy-haar, headline: true, published: 1, where: {attributes: 8, word_bits: 24, variant: haar},
         statement: Haar classifies every penguin rightly with 8 attributes}
      - {id: fig6-accuracy-bior, published: 1, where: {attributes: 8, word_bits: 24, variant: bior},
         statement: Biorthogonal classifies every penguin rightly with 8 attributes}
