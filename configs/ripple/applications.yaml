study: ripple
facts:
  # Appendix A: seconds to classify one penguin by 8 attributes at W=24, on 48 virtual cores.
  fig6_seconds:
    where: {attributes: 8, word_bits: 24}
    values: {paper-full: 13.3, paper-quantized: 6.2, paper-haar: 6, paper-bior: 7.8}
    accuracy: 1
  # The same appendix on 4 attributes: which of two is the faster.
  fig6_orders:
    - {where: {attributes: 4, word_bits: 16}, slower: paper-bior, faster: paper-full}
    - {where: {attributes: 4, word_bits: 24}, slower: paper-full, faster: paper-bior}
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
    variants: [paper-haar]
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
  # A case of its own, as both in one would pass the minute that `quick` allows.
  - <<: *terms
    only: [quick]
    variants: [heir]
    scales: {}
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
    variants: [paper-haar, bior-fused, heir]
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
    # Both sides make the same sum, so only the root asks for threads.
    where: {least_threads: 2}
    items:
      - {id: fig5-32-quantized, published: faster, where: {elements: [32], variant: paper-quantized},
         cause: &same "HEIR's integer mode makes the authors' own library calls, and stops before the root. The paper's transpiler made gates, so its measurement is not refuted",
         statement: "With its root, quantisation beats the squared distance of HEIR, the transpiler's successor; this does not test the paper's own rival (32 elements)"}
      - {id: fig5-32-haar, headline: true, published: faster, where: {elements: [32], variant: paper-haar}, cause: *same,
         statement: "With its root, Haar beats the squared distance of HEIR, the transpiler's successor; this does not test the paper's own rival (32 elements)"}
      - {id: fig5-64-quantized, published: faster, where: {elements: [64], variant: paper-quantized}, cause: *same,
         statement: "With its root, quantisation beats the squared distance of HEIR, the transpiler's successor; this does not test the paper's own rival (64 elements)"}
      - {id: fig5-64-haar, published: faster, where: {elements: [64], variant: paper-haar}, cause: *same,
         statement: "With its root, Haar beats the squared distance of HEIR, the transpiler's successor; this does not test the paper's own rival (64 elements)"}
      - {id: fig5-bior, published: faster, where: {elements: [32, 64], variant: paper-bior, least_threads: 48}, cause: *same,
         statement: "With its root, biorthogonal beats the squared distance of HEIR, the transpiler's successor; this does not test the paper's own rival (32 and 64 elements)"}
      - {id: fig5-helm-romeo, published: faster, statement: Ripple beats HELM and Romeo on the Euclidean distance,
         not_run: &absent HELM and Romeo are in no package registry}
  - exhibit: fig6
    rule: *faster
    where: {attributes: 4, least_threads: 2}
    items:
      - {id: fig6-transpiler, published: faster, statement: Ripple beats the transpiler on logistic regression at W=16 and W=32,
         not_run: "Our program for its successor, HEIR, takes dearer products than Ripple in both its sum and its sigmoid, so a win over it decides nothing"}
      - {id: fig6-helm-romeo, published: faster, statement: Ripple beats HELM and Romeo on logistic regression,
         not_run: *absent}
      # The authors' Haar sigmoid is a single lookup, which is the work of `paper-quantized`.
      - {id: fig6-16-haar, published: faster, statement: "Haar, timed as one lookup, beats the full table at W=16",
         where: {word_bits: 16, slower: paper-full, faster: paper-quantized}}
      - {id: fig6-24-haar, headline: true, published: faster, statement: "Haar, timed as one lookup, beats the full table at W=24",
         where: {word_bits: 24, slower: paper-full, faster: paper-quantized}}
  # The sum, and most of the biorthogonal protocol, are products, which the paper spreads over its cores.
  - exhibit: fig6
    rule:
      at_least: 1
      reason: The least margin by which an order holds, or a ratio of wall times to Haar's lies within 25% of the paper's
    items:
      - {id: fig6-times, in_text: true, published: "13.3, 6.2, 6 and 7.8 s", where: {least_threads: 48, within: 0.25},
         statement: "The times of the full table, quantisation, Haar and biorthogonal with 8 attributes; with 4, biorthogonal beats the full table at W=24 and not at W=16"}
