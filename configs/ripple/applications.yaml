study: ripple
experiments:
  - &distance
    workload: distance
    backends: [model]
    exhibits: [fig5]
    sweep: {elements: [32, 64]}
  - <<: *distance
    backends: [tfhe-rs]
    variants: [full, haar, bior-fused, gates]
    params: {measured_elements: 1}
    sweep: {elements: [32]}
    threads: all
    rounds: 1
    scales:
      # The whole sum of 32 elements shows how far the time scaled up from 8 is off.
      standard:
        variants: []
        sweep: {}
        rounds: null
        budget: 300
        points:
          - {elements: 32, measured_elements: null}
          - {elements: 32, measured_elements: 8}
          - {elements: 64, measured_elements: 8}
      paper: {params: {measured_elements: null}, points: [{elements: 32}, {elements: 64}], rounds: 5}
  - &logistic
    workload: logistic
    backends: [model]
    exhibits: [fig6]
    points: &widths
      - {attributes: 4, word_bits: 16}
      - {attributes: 4, word_bits: 24}
      - {attributes: 4, word_bits: 32}
      - {attributes: 8, word_bits: 24}
  - <<: *logistic
    backends: [tfhe-rs]
    points: [{attributes: 4, word_bits: 16}]
    threads: all
    rounds: 1
    scales:
      standard: {points: *widths, rounds: null, budget: 240}
      paper: {rounds: 15}
# The paper's library, or else our cleartext model of its tables.
decided_on: [tfhe-rs, model]
claims:
  - exhibit: fig5
    rule: &faster {at_least: 1, reason: "The text says only which is faster; the ratio is of wall time"}
    items:
      - {id: fig5-32-quantized, published: faster, where: {elements: 32, variant: quantized},
         statement: "With its square root, quantisation beats the squared distance on gates (32 elements)"}
      - {id: fig5-32-haar, headline: true, published: faster, where: {elements: 32, variant: haar},
         statement: "With its square root, Haar beats the squared distance on gates (32 elements)"}
      - {id: fig5-32-bior, published: faster, where: {elements: 32, variant: bior},
         statement: "With its square root, biorthogonal beats the squared distance on gates (32 elements)"}
      - {id: fig5-64-quantized, published: faster, where: {elements: 64, variant: quantized},
         statement: "With its square root, quantisation beats the squared distance on gates (64 elements)"}
      - {id: fig5-64-haar, published: faster, where: {elements: 64, variant: haar},
         statement: "With its square root, Haar beats the squared distance on gates (64 elements)"}
      - {id: fig5-64-bior, published: faster, where: {elements: 64, variant: bior},
         statement: "With its square root, biorthogonal beats the squared distance on gates (64 elements)"}
  - exhibit: fig6
    rule: *faster
    items:
      - {id: fig6-16-gates, published: faster, statement: Haar beats Boolean gates at W=16,
         where: {attributes: 4, word_bits: 16, slower: gates, faster: haar}}
      - {id: fig6-24-gates, headline: true, published: faster, statement: Haar beats Boolean gates at W=24,
         where: {attributes: 4, word_bits: 24, slower: gates, faster: haar}}
      - {id: fig6-32-gates, published: faster, statement: Haar beats Boolean gates at W=32,
         where: {attributes: 4, word_bits: 32, slower: gates, faster: haar}}
      - {id: fig6-16-haar, published: faster, statement: Haar beats the full table at W=16,
         where: {attributes: 4, word_bits: 16, slower: full, faster: haar}}
      - {id: fig6-24-haar, headline: true, published: faster, statement: Haar beats the full table at W=24,
         where: {attributes: 4, word_bits: 24, slower: full, faster: haar}}
      - {id: fig6-16-bior, published: faster, statement: The full table beats biorthogonal at W=16,
         where: {attributes: 4, word_bits: 16, slower: bior, faster: full}}
      - {id: fig6-24-bior, published: faster, statement: Biorthogonal beats the full table at W=24,
         where: {attributes: 4, word_bits: 24, slower: full, faster: bior},
         cause: &cores "Presumably the paper's 48 virtual cores run the lookups and the products side by side"}
  - exhibit: fig6
    rule:
      within: 0.25
      reason: Only ratios of times carry over to another machine and library version; these are of wall time
    items:
      - {id: fig6-8-full, published: 2.22, where: {attributes: 8, word_bits: 24, slower: full, faster: haar},
         statement: "Time of the full table over Haar's with 8 attributes (13.3 s and 6 s)"}
      - {id: fig6-8-quantized, published: 1.03, where: {attributes: 8, word_bits: 24, slower: quantized, faster: haar},
         statement: "Time of quantisation over Haar's with 8 attributes (6.2 s and 6 s)"}
      - {id: fig6-8-bior, published: 1.3, where: {attributes: 8, word_bits: 24, slower: bior, faster: haar},
         statement: "Time of biorthogonal over Haar's with 8 attributes (7.8 s and 6 s)", cause: *cores}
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
