format: 1
study: zinc

experiments:
  # The count fills every slot of `packed` at each ring degree.
  - workload: encrypt
    exhibits: [alternatives]
    backends: [seal]
    params: {scheme: ckks, count: 16384, sample: 2}
    sweep: {ring_degree: [4096, 8192, 16384, 32768]}
    scales:
      standard: {backends: [seal, seal-hexl], params: {sample: 16}}

  - workload: encrypt
    exhibits: [alternatives]
    only: [standard, paper]
    backends: [seal, seal-hexl]
    params: {count: 32768, sample: 16}
    sweep: {scheme: [bfv, bgv], ring_degree: [4096, 8192, 16384, 32768]}

  - workload: encrypt
    exhibits: [alternatives]
    backends: [seal]
    params: {scheme: ckks, sample: 1, whole_file: true}
    data: {dataset: penguins, column: body_mass_g}
    sweep: {ring_degree: [4096]}
    rounds: 1
    scales:
      standard: {backends: [seal, seal-hexl], sweep: {ring_degree: [4096, 8192]}, rounds: 5}
      paper: {sweep: {ring_degree: [4096, 8192, 16384, 32768]}}

  - workload: encrypt
    exhibits: [threads]
    backends: [seal]
    variants: [vanilla, zinc, tuned-public, tuned-symmetric]
    params: {scheme: ckks, ring_degree: 8192, count: 16}
    threads: [1, all]
    scales:
      standard: {params: {ring_degree: 32768, count: 32}, threads: [1, 2, all]}
      paper: {params: {count: 256}, threads: [1, 2, 4, 8, all]}

exhibits:
  threads:
    title: Threads across values
    caption: "{finding} Time for each value with CKKS, and the gain in wall time over one thread."
    metric: [encrypt_wall, encrypt_cpu]
    rows: [variant, threads]
    baseline: {threads: 1}
    compare: speed-up
    labels: {encrypt_wall: wall time, encrypt_cpu: CPU time, speed-up: speed-up}
    plot: bars
    y: [encrypt_wall, speed-up]

improvements:
  - id: over-symmetric
    statement: >-
      Speed of our secret-key CKKS encryption at ring degree 2^15 over that of the library's own, whose
      seeded ciphertexts are half as large
    exhibit: alternatives
    column: speed-up over symmetric
    row: {variant: tuned-symmetric, scheme: ckks, ring degree: 32768}
  - id: tuned-public
    statement: >-
      Time of our public-key CKKS encryption over the library's, with fresh randomness but a larger
      error (under BFV, Zinc is faster than ours)
    exhibit: alternatives
    column: over vanilla
    row: {variant: tuned-public, scheme: ckks, ring degree: 32768}
  - id: tuned-symmetric
    statement: >-
      Time of our secret-key CKKS encryption over the library's public-key one (under BFV, Zinc can
      be faster than ours)
    exhibit: alternatives
    column: over vanilla
    row: {variant: tuned-symmetric, scheme: ckks, ring degree: 32768}
  - id: packed
    statement: Time a value with every slot filled, over one value a ciphertext
    exhibit: alternatives
    column: over vanilla
    row: {variant: packed, scheme: ckks, ring degree: 32768}
