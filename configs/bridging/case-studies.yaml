study: bridging

facts:
  # §4.4.1: "more than a day" without bridging, and "less than three hours" with it.
  denylist: {entries: 1000000, bit-level: 86400, bridged: 10800}
  table3:
    - {variant: bit-level, n: 32768, seconds: 5026,
       additions: 53288, multiplications: 66152, subtractions: 51256}
    - {variant: bridged, n: 32768, seconds: 737,
       additions: 14248, multiplications: 9072, subtractions: 4536}
    - {variant: bridged, n: 16384, seconds: 196,
       additions: 28496, multiplications: 18144, subtractions: 9072}
    - {variant: bridged, n: 8192, seconds: 80,
       additions: 56992, multiplications: 36288, subtractions: 18144}

experiments:
  # The list has 190,215 names; generated ones make up the larger sizes.
  - workload: denylist
    exhibits: [fig6, depth, cost-model]
    backends: [seal]
    data: {dataset: denylist}
    params: {ring_degree: 16384, max_seconds: 0, max_tuned_seconds: 3}
    sweep: {entries: [60000], narrow_index: [false, true]}
    rounds: 1
    scales:
      standard:
        params: {ring_degree: 32768, max_tuned_seconds: 20}
        sweep: {entries: [190215, 1000000], narrow_index: [false, true]}
      paper:
        params: {max_seconds: 100000, max_tuned_seconds: 1200}
        sweep:
          entries: [30000, 60000, 100000, 190215, 500000, 1000000]
          narrow_index: [false, true]
        rounds: 3

  # Generated names, so that the exhibit does not depend on a download.
  - workload: denylist
    exhibits: [fig6]
    backends: [seal]
    params: {entries: 30000, ring_degree: 16384, max_seconds: 0}
    rounds: 1

  - workload: imputation
    exhibits: [table3, depth, cost-model]
    backends: [seal]
    data: {dataset: genotypes}
    params: {max_seconds: 0, max_tuned_seconds: 3}
    sweep: {ring_degree: [32768, 16384, 8192]}
    rounds: 1
    scales:
      standard: {variants: [bit-level, bridged], sweep: {ring_degree: [32768, 16384]}, rounds: 3}

  # Whole batches. Only in the smallest ring is one short enough to be repeated.
  - &batch
    workload: imputation
    exhibits: [table3, depth, cost-model]
    only: [standard, paper]
    backends: [seal]
    variants: [bridged, bridged-tuned]
    data: {dataset: genotypes}
    params: {max_seconds: 1200}
    sweep: {ring_degree: [32768]}
    rounds: 1
    scales:
      paper: {sweep: {ring_degree: [32768, 16384]}, rounds: 3}
  - <<: *batch
    sweep: {ring_degree: [8192]}
    rounds: null
    budget: 150
    scales: {}
  # With `--threads 24`, this decides the claims that need them.
  - <<: *batch
    only: [paper]
    variants: [bit-level]
    params: {max_seconds: 100000, run_too_deep: true}
    rounds: 3
    scales: {}

  # A generated panel, likewise.
  - workload: imputation
    exhibits: [table3]
    backends: [seal]
    params: {ring_degree: 8192, max_seconds: 0, max_tuned_seconds: 0}
    rounds: 1

# The paper's library.
decided_on: [seal]
claims:
  - exhibit: fig6
    rule:
      within: 0.3
      reason: >-
        Our reading of "approximately one order of magnitude"; it takes in the factor of 8 between
        the paper's day and its three hours
    items:
      - id: denylist-speed-up
        headline: true
        statement: Bridging makes the denylist's set-up about ten times as fast.
        published: 10
        source: §6 and §4.4.1
        not_run: >-
          The gain turns on the width of the index, which the paper does not give, and on whether
          the chunks' numbers are public, as in Listing 10; ours are encrypted. Fig. 6 gives ours
          for two widths.
  # The table's size and the number of batches are fitted to the bridged row's 9,072.
  - exhibit: table3
    source: Table 3
    rule: {within: 0, reason: Counts are exact}
    items:
      - id: imputation-multiplications-bit-level
        statement: >-
          Without bridging, p-Impute takes 66,152 multiplications (at sizes that we fitted to the
          count with bridging).
        published: 66152
        where: {metric: multiplications, variant: bit-level, ring_degree: 32768}
  - exhibit: table3
    rule: {above: 0, reason: The noise budget that is left must be positive}
    items:
      - id: imputation-decrypts
        statement: Without bridging, n = 2^15 has enough noise budget for p-Impute.
        published: over 0 bits
        source: Table 3's caption
        not_run: >-
          It needs the authors' circuit. Our reconstruction is too deep by our noise model, but
          its depth comes from our ripple adder, and equal counts do not make equal depths.
      - id: imputation-small-ring
        in_text: true
        statement: With bridging, p-Impute runs at n = 2^13 "without corrupting the result".
        published: over 0 bits
        source: §4.4.2
        where: {outcome: noise_budget_bits, ring_degree: 8192}
  - exhibit: table3
    rule:
      within: 0.1
      reason: >-
        Both sides have Table 3's multiplications and one ring, which leaves the machine, whose
        times differ by up to 10% between processes
    items:
      - id: imputation-same-ring
        in_text: true
        statement: At n = 2^15, bridging makes p-Impute 6.82 times as fast.
        published: 6.82
        source: §4.4.2
        not_run: >-
          Derived: with Table 3's multiplications, our model gives their ratio, 7.3, on any machine.
          One timed bit-level batch would take about an hour.
  - exhibit: table3
    rule: {at_least: 100, reason: "Of the paper's two gains, only that in latency reaches 100"}
    items:
      - id: imputation-two-orders
        headline: true
        statement: >-
          Genotype imputation "became two orders of magnitude faster" (taken as one batch's latency
          at n = 2^13).
        published: 2 orders of magnitude
        source: §6
        where: {speed_up: latency, ring_degree: 8192, threads: 24}
  - exhibit: table3
    rule:
      within: 0.3
      reason: >-
        Our allowance for caches, on which the gain from a smaller ring turns; in Table 3 one
        halving speeds a batch up 7.5 times, and the next 4.9
    items:
      - id: imputation-throughput
        statement: With n = 2^13, which bridging allows, the whole task is 62.8 times as fast.
        published: 62.8
        source: Table 3, 5,026 s over 80 s
        where: {speed_up: throughput, ring_degree: 8192, threads: 24}
      - id: imputation-latency
        in_text: true
        statement: With n = 2^13, one batch is about 249 times as fast.
        published: 249
        source: §4.4.2
        where: {speed_up: latency, ring_degree: 8192, threads: 24}
