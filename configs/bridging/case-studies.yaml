study: bridging

experiments:
  # The list has 190,215 names; generated ones make up the larger sizes.
  - workload: denylist
    exhibits: [fig6, depth, cost-model]
    backends: [seal]
    data: {dataset: denylist}
    params: {ring_degree: 16384, max_seconds: 0, max_tuned_seconds: 3}
    sweep: {entries: [30000, 100000]}
    rounds: 1
    scales:
      standard:
        params: {ring_degree: 32768, max_seconds: 120, max_tuned_seconds: 1200}
        sweep: {entries: [30000, 190215, 1000000]}
        rounds: null
        budget: 240
      paper:
        params: {max_seconds: 100000}
        sweep: {entries: [30000, 60000, 100000, 190215, 500000, 1000000]}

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
      standard: {params: {max_seconds: 120, max_tuned_seconds: 1200}, rounds: null, budget: 240}
      paper: {params: {max_seconds: 100000}, rounds: 3}

  # A generated panel, likewise.
  - workload: imputation
    exhibits: [table3]
    backends: [seal]
    params: {ring_degree: 8192, max_seconds: 0, max_tuned_seconds: 0}
    rounds: 1
    scales:
      standard: {params: {max_tuned_seconds: 1200}}

# The paper's library.
decided_on: [seal]
claims:
  - exhibit: fig6
    rule: &ratio
      within: 0.3
      reason: >-
        The paper does not give its circuits; ours are within 25% of the authors' in
        multiplications, and unit costs vary by a few percent
    items:
      - id: denylist-speed-up
        headline: true
        statement: Bridging makes the denylist's set-up about ten times as fast.
        published: 10
        cause: >-
          Listing 10 has one width for the order and the filter's words, so both forms pay for
          16-bit comparisons; the paper does not state its width
  - exhibit: table3
    rule: {within: 0, reason: Counts are exact}
    items:
      - id: imputation-multiplications
        statement: With bridging, p-Impute takes 9,072 multiplications at n = 2^15.
        published: 9072
        where: {variant: bridged, ring_degree: 32768}
      - id: imputation-multiplications-bit-level
        statement: Without bridging it takes 66,152.
        published: 66152
        where: {variant: bit-level, ring_degree: 32768}
  - exhibit: table3
    rule: *ratio
    items:
      - id: imputation-same-ring
        statement: At n = 2^15, bridging makes p-Impute 6.82 times as fast.
        published: 6.82
        where: {speed_up: throughput, ring_degree: 32768}
      - id: imputation-throughput
        headline: true
        statement: With n = 2^13, which bridging allows, the whole task is 62.8 times as fast.
        published: 62.8
        where: {speed_up: throughput, ring_degree: 8192}
        cause: &unit-costs >-
          The counts agree, so the gap is in what a product gains from the smaller ring, which
          differs by library; the paper timed SEAL on 24 threads, and we time one
      - id: imputation-latency
        headline: true
        statement: With n = 2^13, one batch is about 249 times as fast.
        published: 249
        where: {speed_up: latency, ring_degree: 8192}
        cause: *unit-costs
