format: 1
study: zinc
title: Zinc, encryption from one cached ciphertext
paper: >-
  Jonathan Ly, "At Least Factor-of-Two Optimization for RWLE-Based Homomorphic Encryption"

experiments:
  - &pivots
    workload: encrypt
    exhibits: [table1]
    backends: &both-compilers [seal-gcc, seal]
    variants: [vanilla, rache]
    params: {scheme: ckks, ring_degree: 32768, count: 1024, sample: 2}
    sweep: {pivots: [4, 8, 16, 32, 64]}
    scales: &samples
      # An interval narrows with the number of processes, and hardly with their length.
      standard: &deciding {precision: 0.03, budget: 150}
      paper: {params: {sample: null}, rounds: 5, timeout: 36000}

  - &covid19
    workload: encrypt
    exhibits: [table2]
    backends: *both-compilers
    variants: [vanilla, rache, zinc, packed]
    params: {scheme: ckks, ring_degree: 32768, pivots: 32, sample: 2}
    data: {dataset: covid19, column: totalTestResultsIncrease, complete_rows: true}
    scales: *samples
  - &bitcoin
    <<: *covid19
    data: {dataset: bitcoin}
    points: [{pivots: 33}]
  - &hg38
    <<: *covid19
    data: {dataset: hg38}
  - &few-pivots
    <<: *hg38
    variants: [vanilla, rache, zinc]
    points: [{pivots: 9}]
  # Not in the paper. It comes from PyPI, so it is there wherever the libraries are.
  - <<: *covid19
    data: {dataset: penguins, column: body_mass_g}

  # The same tables on the other libraries. Their samples are small because decrypting is slow.
  - <<:
      - &other-libraries
        backends: [openfhe-cpp, lattigo]
        only: [standard, paper]
        scales: {paper: {params: {sample: 32}}}
      - *pivots
  - <<: [*other-libraries, *covid19]
  - <<: [*other-libraries, *bitcoin]
  - <<: [*other-libraries, *hg38]
  - <<: [*other-libraries, *few-pivots]

  - workload: encrypt
    exhibits: [leakage]
    backends: [seal, openfhe-cpp, lattigo]
    params: {ring_degree: 8192, pivots: 9, count: 1, leakage: true}
    rounds: 1
    sweep: {scheme: [ckks, bfv, bgv]}
    scales:
      standard:
        backends: [seal, seal-hexl, openfhe-cpp, lattigo]
        params: {ring_degree: 32768, pivots: 32}

  # The paper calls Rache secure from 127 pivots. This is the least default ring that holds them.
  - workload: encrypt
    exhibits: [leakage]
    backends: [seal]
    variants: [vanilla, rache]
    params: {scheme: ckks, ring_degree: 16384, pivots: 127, count: 1, leakage: true}
    rounds: 1

  - &libraries
    workload: encrypt
    exhibits: [libraries]
    backends: [seal]
    params: {ring_degree: 8192, sample: 2}
    data: {dataset: penguins, column: body_mass_g}
    sweep: {scheme: [ckks]}
    scales:
      standard: {<<: *deciding, params: {ring_degree: 32768}}
  - <<: *libraries
    sweep: {scheme: [bfv, bgv]}
    scales:
      standard: {params: {ring_degree: 32768}}
  - <<: *libraries
    backends: [openfhe-cpp, lattigo]
    sweep: {scheme: [ckks, bfv, bgv]}
    scales:
      standard: {backends: [seal-hexl, openfhe-cpp, lattigo], params: {ring_degree: 32768}}

exhibits:
  table1:
    title: Scalability of Rache
    caption: >-
      {finding} CPU time to encrypt one random integer below 2^pivots with CKKS at ring degree 32768, and
      Rache's time over that of the library's own (vanilla) encryption.
    metric: [encrypt_cpu, max_error, upload_bytes]
    rows: pivots
    baseline: vanilla
    published:
      - {of: encrypt_cpu, source: Table 1, where: {variant: rache}, by: pivots,
         values: {4: 8.03e-3, 8: 15.51e-3, 16: 29.85e-3, 32: 58.35e-3, 64: 109.81e-3}}
      - {of: ratio, source: Table 1, where: {variant: rache}, by: pivots,
         values: {4: rache-4-pivots, 8: rache-8-pivots, 16: rache-16-pivots, 32: rache-32-pivots,
                  64: rache-64-pivots}}
    labels: {encrypt_cpu: time, max_error: error, upload_bytes: bytes, rache: Rache, published: paper}
    plot: lines
    y: ratio
    panels: backend
    log: [x, y]

facts:
  # Table 2, by dataset and pivots.
  seconds:
    covid19: {"32": {vanilla: 19.2, rache: 18.4, zinc: 8.2}}
    bitcoin: {"33": {vanilla: 62.2, rache: 61.2, zinc: 24.8}}
    hg38:
      "32": {vanilla: 1983.6, rache: 1789.4, zinc: 812.6}
      "9": {vanilla: 1983.6, rache: 493.2, zinc: 812.6}

gaps:
  tfhe-rs: Zinc and Rache re-randomise RLWE ciphertexts of CKKS, BFV or BGV; tfhe-rs has none of these.
  openfhe-python: >-
    The Python binding gives no access to a ciphertext's polynomials, to which Zinc adds its errors.
