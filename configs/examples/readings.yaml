# Which way of encrypting a column of readings is quickest, and which sends least?
format: 1
study: readings
experiments:
  - workload: encrypt
    backends: [seal]
    variants: [vanilla, zinc, tuned-symmetric, packed]
    params: {scheme: ckks, sample: 16}
    sweep: {ring_degree: [4096, 8192]}
    data: {file: readings.csv, column: glucose}
