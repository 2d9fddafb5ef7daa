study: bridging
title: Bridging modular and bit-level arithmetic
paper: >-
  Eduardo Chielle, Oleg Mazonka, Homer Gamil and Michail Maniatakos. Accelerating Fully Homomorphic
  Encryption by Bridging Modular and Bit-Level Arithmetic.

facts:
  # The paper's library, which its figures plot where a run has several.
  backend: seal
  # Fig. 4: six programs at three widths.
  benchmark_cells: 18
  # §4.3: "more than 6 orders of magnitude".
  gains_with_batching: {LOG-16: 1000000}
  # Our gain is the mean of these, or is not given. The standard scale repeats only the 4-bit
  # cells. FIB and PKS are look-ups, and LOG-4's factors are single bits: tfhe-rs could do all
  # three faster without its integers.
  cells_against_radix: [MAX-4, MUX-4, SOR-4]

experiments:
  # Unsigned, t = 65537. The quick scale takes half the paper's ring, and models all but the cheapest.
  # The standard one models the paper's variants here, for an interval, and runs them once below.
  - &cells
    workload: circuit
    exhibits: [fig4, fig5, depth, cost-model, libraries, ladder]
    backends: [seal]
    variants: [bit-level, bridged, bridged-tuned]
    params: {ring_degree: 16384, max_seconds: 1.5, max_tuned_seconds: 1}
    points:
      - {program: fib, width: 4}
      - {program: log, width: 16}
      - {program: max, width: 4}
      - {program: mux, width: 4}
      - {program: pks, width: 4}
      - {program: sor, width: 4}
    rounds: 2
    scales:
      standard:
        params: {ring_degree: 32768, max_seconds: 0, max_tuned_seconds: 1200}
        points: []
        sweep: &narrow {program: [fib, log, max, mux, pks, sor], width: [4]}
        rounds: 3
      paper:
        params: {max_seconds: 100000}
        sweep: &grid {<<: *narrow, width: [4, 8, 16]}
  - <<: *cells
    only: [standard]
    params: {max_seconds: 0}
    points: []
    sweep: {<<: *narrow, width: [8, 16]}
    scales: {}

  # Both sides timed, whether or not they decrypt. These check the modelled gains, and so belong
  # to every exhibit that has a claim on one.
  - &both-sides
    workload: circuit
    exhibits: [fig4, fig5, table3, depth, cost-model]
    only: [standard, paper]
    backends: [seal]
    variants: [bit-level, bridged]
    params: {max_seconds: 1200, run_too_deep: true}
    points:
      - {program: mux, width: 8}
      - {program: mux, width: 16}
      - {program: pks, width: 4}
      - {program: sor, width: 4}
      - {program: log, width: 4, ring_degree: 4096}
    rounds: 1
    scales:
      paper: {rounds: 3}
  # Short enough to be repeated: MUX in the paper's ring, and other programs in the smallest.
  - <<: *both-sides
    points:
      - {program: mux, width: 4}
      - {program: fib, width: 4, ring_degree: 4096}
      - {program: max, width: 4, ring_degree: 4096}
      - {program: pks, width: 4, ring_degree: 4096}
      - {program: sor, width: 4, ring_degree: 4096}
    rounds: 3

  # The other cells that decrypt with bridging, and the shortest that is predicted not to.
  - workload: circuit
    exhibits: [fig4, fig5, depth, cost-model]
    only: [standard]
    backends: [seal]
    variants: [bridged]
    params: {max_seconds: 1200}
    points:
      - {program: fib, width: 4}
      - {program: log, width: 4}
      - {program: max, width: 4}
      - {program: max, width: 8}
      - {program: pks, width: 8}
      - {program: pks, width: 16}
      - {program: max, width: 16, run_too_deep: true}
    rounds: 1

  - workload: circuit
    exhibits: [ladder]
    only: [standard, paper]
    backends: [seal]
    variants: [bridged-tuned]
    params: {max_tuned_seconds: 0}
    sweep: {<<: *grid, tuning: [constants, ring, sharing, circuits]}
    rounds: 1
    scales:
      paper: {params: {max_tuned_seconds: 100000}, rounds: 3}

  # No claim rests on the signed series, or on those at t = 2.
  - workload: circuit
    exhibits: [fig4]
    only: [quick, paper]
    backends: [seal]
    variants: [bit-level, bridged]
    params: {signed: true, ring_degree: 16384, max_seconds: 0}
    sweep: {program: [mux], width: [4]}
    rounds: 1
    scales:
      paper:
        variants: [bit-level, bridged, bridged-tuned]
        params: {ring_degree: 32768, max_seconds: 100000}
        sweep: *grid
        rounds: 3

  - workload: circuit
    exhibits: [fig4, depth]
    only: [quick, paper]
    backends: [seal]
    variants: [bit-level]
    params: {plain_modulus: 2, ring_degree: 16384, max_seconds: 0}
    sweep: {program: [mux], width: [4]}
    rounds: 1
    scales:
      paper:
        params: {ring_degree: 32768, max_seconds: 100000}
        sweep: {<<: *grid, signed: [false, true]}
        rounds: 3

  # Too deep on purpose, to confirm the noise model.
  - workload: circuit
    exhibits: [depth]
    backends: [seal]
    variants: [bit-level, bridged]
    params: {program: mux, run_too_deep: true}
    points:
      - {ring_degree: 8192, width: 4}
    rounds: 1
    scales:
      standard:
        points:
          - {ring_degree: 8192, width: 4}
          - {ring_degree: 8192, width: 16}

# The paper's library.
decided_on: [seal]
claims:
  - exhibit: fig4
    rule: {at_least: 100, reason: "Two orders of magnitude, in our circuits at the authors' later sizes"}
    items:
      - id: log-two-orders
        headline: true
        statement: >-
          In the benchmarks, bridging improves performance by "more than 2 orders" of magnitude
          (LOG, taken at 16 bits).
        published: over 100
        source: §6 and §4.3
        where: {program: log, width: 16}
  - exhibit: fig4
    source: §4.3
    rule:
      within: 0.22
      reason: >-
        Our operators are within 10% of the authors' in multiplications, so a ratio of two
        circuits is within 22%; the sizes are those of their later benchmarks
    items:
      - id: log-speed-up
        in_text: true
        statement: Bridging makes logistic regression 143 times as fast (taken at 16 bits).
        published: 143
        where: {program: log, width: 16}
      - id: sor-speed-up
        in_text: true
        statement: Bridging makes sorting about 60% faster (taken at 4 bits).
        published: 1.6
        where: {program: sor, width: 4}
  - exhibit: fig4
    rule: {at_least: 1, reason: "The least speed-up of any unsigned cell, in our circuits, must exceed one"}
    items:
      - id: always-faster
        in_text: true
        statement: >-
          On unsigned numbers, bridging outperforms bit-level arithmetic for every benchmark and
          width.
        published: over 1
        source: §4.3
  - exhibit: fig4
    source: the cells of Fig. 4; the paper does not claim that they decrypt
    rule: {at_most: 0, reason: A time is of use only for a circuit whose answer decrypts}
    items:
      - id: bit-level-cells-decrypt
        statement: >-
          None of Fig. 4's 18 bit-level cells is too deep to decrypt at n = 2^15 (unsigned,
          t = 65537, at the sizes of the authors' later benchmarks).
        where: {undecryptable: bit-level}
        cause: >-
          SEAL does not bootstrap, and the paper's parameters hold about 25 levels of products
      - id: bridged-cells-decrypt
        statement: >-
          None of Fig. 4's 18 bridged cells is too deep to decrypt at n = 2^15 (unsigned,
          t = 65537, at the sizes of the authors' later benchmarks).
        where: {undecryptable: bridged}
        cause: >-
          The paper's parameters hold about 25 levels of products. With the 10 iterations of
          Listing 4 in place of 32, FIB-8 fits and the count is one less
  - exhibit: fig5
    rule: {at_least: 1000000, reason: Six orders of magnitude}
    items:
      - id: log-with-batching
        headline: true
        statement: Bridging and batching together speed LOG up by over six orders of magnitude.
        published: over 1,000,000
        source: §6 and §4.3
        not_run: >-
          Derived: it is LOG's gain times 32,768 slots, so it adds no evidence to that gain.
          Fig. 5 shows the product.

improvements:
  - id: over-radix
    statement: >-
      Speed of our BFV circuits over that of tfhe-rs's own integers for one value, as a geometric mean
      of maximum, selection and sorting at only 4 bits, the width that favours us (under 1 is a loss)
    exhibit: libraries
    column: gain over radix
    row: {backend: seal, circuit: geometric mean}
