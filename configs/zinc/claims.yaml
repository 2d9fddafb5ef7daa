format: 1
study: zinc
decided_on: [seal]  # The paper's library.

claims:
  - exhibit: table1
    source: Table 1
    decided_on: &gcc [seal-gcc]  # And its compiler: Clang makes Rache's additions faster.
    rule: &rache
      within: 0.25
      reason: >-
        Rache's additions are bound by memory and the other side's NTTs by multiplication, and
        processors differ in the balance of the two.
    metric: encrypt_cpu
    of: rache
    over: vanilla
    items:
      - {id: rache-4-pivots, published: 0.14, where: {pivots: 4},
         cause: &balance "Rache only adds, and the cost of an addition against that of an
           encryption depends on the library, the compiler and the memory system.",
         statement: Rache with 4 pivots takes 0.14 of vanilla's time}
      - {id: rache-8-pivots, published: 0.27, where: {pivots: 8}, cause: *balance,
         statement: Rache with 8 pivots takes 0.27 of vanilla's time}
      - {id: rache-16-pivots, published: 0.53, where: {pivots: 16}, cause: *balance,
         statement: Rache with 16 pivots takes 0.53 of vanilla's time}
      - {id: rache-32-pivots, published: 1.01, where: {pivots: 32}, cause: *balance,
         statement: Rache with 32 pivots takes 1.01 times vanilla's time}
      - {id: rache-64-pivots, published: 1.91, where: {pivots: 64}, cause: *balance,
         statement: Rache with 64 pivots takes 1.91 times vanilla's time}

  - exhibit: table2
    source: Table 2
    decided_on: *gcc
    rule: *rache
    metric: encrypt_cpu
    of: rache
    over: vanilla
    items:
      - {id: rache-covid19, published: 0.958, where: {dataset: covid19}, cause: *balance,
         statement: "On COVID-19, Rache takes 18.4 s to vanilla's 19.2 s"}
      - {id: rache-bitcoin, published: 0.984, where: {dataset: bitcoin}, cause: *balance,
         statement: "On Bitcoin, Rache takes 61.2 s to vanilla's 62.2 s"}
      - {id: rache-hg38, published: 0.902, where: {dataset: hg38, pivots: 32}, cause: *balance,
         statement: "On hg38, Rache takes 1789.4 s to vanilla's 1983.6 s"}
      - {id: rache-hg38-9-pivots, published: 0.249, where: {dataset: hg38, pivots: 9}, cause: *balance,
         statement: "On hg38, Rache with 9 pivots takes 493.2 s to vanilla's 1983.6 s"}
      - {id: rache-9-pivots-over-zinc, published: 0.607, over: zinc, in_text: true,
         where: {dataset: hg38, pivots: 9}, cause: *balance,
         source: "Evaluation, Real-World Data Sets; Table 2",
         statement: "On hg38, Rache with 9 pivots takes 39.3% less time than Zinc"}

  - exhibit: table2
    source: Table 2
    decided_on: *gcc
    rule:
      within: 0.15
      reason: >-
        Zinc's work does not depend on the value, yet the paper's three ratios lie 7% apart; we
        allow twice that. Both sides are bound by the same NTT, so the processor matters little.
    metric: encrypt_cpu
    of: zinc
    over: vanilla
    items:
      - {id: zinc-covid19, published: 0.427, where: {dataset: covid19},
         cause: &no-switch "Zinc keeps two of the three NTTs of textbook encryption. The rest of its
           gain is other work that the library's encryption does, such as SEAL's switch from the
           special prime.",
         statement: "On COVID-19, Zinc takes 8.2 s to vanilla's 19.2 s"}
      - {id: zinc-bitcoin, published: 0.399, where: {dataset: bitcoin}, cause: *no-switch,
         statement: "On Bitcoin, Zinc takes 24.8 s to vanilla's 62.2 s"}
      - {id: zinc-hg38, published: 0.410, where: {dataset: hg38, pivots: 32}, cause: *no-switch,
         statement: "On hg38, Zinc takes 812.6 s to vanilla's 1983.6 s"}

  - exhibit: table2
    source: Contributions, item 3; Table 2
    decided_on: *gcc
    rule: {at_most: 0.5, reason: "The paper's own bound, on the dataset where Zinc does worst."}
    items:
      - {id: factor-of-two, published: 0.5, where: {variant: zinc}, headline: true,
         cause: *no-switch,
         statement: Zinc is faster than vanilla encryption by at least a factor of two}
      - {id: factor-of-two-over-rache, published: 0.5, where: {variant: zinc, baseline: rache},
         headline: true, cause: *balance,
         statement: Zinc is faster than Rache with 32 pivots by at least a factor of two}

  - exhibit: libraries
    source: Contributions, item 3
    rule: {at_most: 0.5, reason: "The paper's own bound."}
    metric: encrypt_cpu
    of: zinc
    over: vanilla
    items:
      - {id: factor-of-two-ckks, published: 0.5, where: {scheme: ckks}, in_text: true, cause: *no-switch,
         statement: "On the penguin weights, Zinc halves the time of the library's CKKS encryption"}

  - exhibit: leakage
    rule:
      at_most: 0
      reason: >-
        Ours is the share of values read without a key. Any refutes IND-CPA; none would not prove it.
    items:
      - id: zinc-ind-cpa
        statement: Zinc is IND-CPA
        source: Theorem 2
        published: IND-CPA
        headline: true
        where: {variant: zinc}
        cause: >-
          All ciphertexts share one encryption of zero, which cancels in the difference of two. The
          paper's reduction considers a single ciphertext.
      - id: rache-ind-cpa
        statement: With 127 pivots, Rache keeps the IND-CPA security of the scheme beneath it
        source: Abstract; Evaluation, Scalability of Rache
        published: IND-CPA
        in_text: true  # It is another paper's result, which this one repeats.
        where: {variant: rache, pivots: 127}
        cause: >-
          Every mask lies in the span of the cached ciphertexts, so a few more known pairs than
          pivots reveal other values.
