study: bridging
title: Bridging modular and bit-level arithmetic
paper: >-
  Eduardo Chielle, Oleg Mazonka, Homer Gamil and Michail Maniatakos. Accelerating Fully Homomorphic
  Encryption by Bridging Modular and Bit-Level Arithmetic.

facts:
  # The paper's library, which its figures plot where a run has several.
  backend: seal

experiments:
  # Unsigned, t = 65537. The quick scale takes half the paper's ring, and models all but the cheapest.
  - workload: circuit
    exhibits: [fig4, fig5, depth, cost-model, libraries]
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
        params: {ring_degree: 32768, max_seconds: 120, max_tuned_seconds: 1200}
        points: []
        sweep: &grid {program: [fib, log, max, mux, pks, sor], width: [4, 8, 16]}
        rounds: null
      paper: {params: {max_seconds: 100000}, rounds: 3}

  - workload: circuit
    exhibits: [fig4]
    backends: [seal]
    variants: [bit-level, bridged]
    params: {signed: true, ring_degree: 16384, max_seconds: 0}
    sweep: {program: [mux], width: [4]}
    rounds: 1
    scales:
      standard: {params: {ring_degree: 32768, max_seconds: 8}, sweep: *grid}
      paper:
        variants: [bit-level, bridged, bridged-tuned]
        params: {max_seconds: 100000}
        rounds: 3

  - workload: circuit
    exhibits: [fig4, depth]
    backends: [seal]
    variants: [bit-level]
    params: {plain_modulus: 2, ring_degree: 16384, max_seconds: 0}
    sweep: {program: [mux], width: [4]}
    rounds: 1
    scales:
      standard:
        params: {ring_degree: 32768, max_seconds: 12}
        sweep: {<<: *grid, signed: [false, true]}
      paper: {params: {max_seconds: 100000}, rounds: 3}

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
          - {ring_degree: 4096, width: 4}
          - {ring_degree: 8192, width: 4}
          - {ring_degree: 8192, width: 16}
          - {ring_degree: 16384, width: 4}
          - {ring_degree: 16384, width: 8}

# The paper's library.
decided_on: [seal]
claims:
  - exhibit: fig4
    rule:
      within: 0.3
      reason: >-
        The paper gives neither its circuits nor its problem sizes; ours are within 25% of the
        authors' in multiplications, and unit costs vary by a few percent
    items:
      - id: log-speed-up
        headline: true
        statement: Bridging makes 16-bit logistic regression 143 times as fast.
        published: 143
        where: {program: log, width: 16}
      - id: sor-speed-up
        headline: true
        statement: Bridging makes sorting about 60% faster (taken at 4 bits).
        published: 1.6
        where: {program: sor, width: 4}
  - exhibit: fig4
    rule: {at_least: 1, reason: The least speed-up of any unsigned cell must exceed one}
    items:
      - id: always-faster
        in_text: true
        statement: Bridging outperforms bit-level arithmetic for every benchmark and width.
        published: over 1
  - exhibit: fig5
    rule: {at_least: 1000000, reason: Six orders of magnitude}
    items:
      - id: log-with-batching
        headline: true
        statement: Bridging and batching together speed LOG up by over six orders of magnitude.
        published: over 1,000,000
        where: {program: log, width: 16}

improvements:
  - id: tuned-latency
    statement: Latency of the paper's bridged circuits over ours, as a geometric mean
    exhibit: fig4
    column: gain from tuning
    row: {backend: seal, program: geometric mean}
  - id: tuned-throughput
    statement: The same for each slot, since our smaller rings have fewer
    exhibit: fig4
    column: gain from tuning, per slot
    row: {backend: seal, program: geometric mean}
