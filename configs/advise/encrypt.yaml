# Records the unit costs of `assay advise upload` for servers that do not bootstrap.
format: 1
study: encrypt-costs
experiments:
  - workload: encrypt
    backends: [seal]
    params: {scheme: ckks, count: 16384, sample: 4}
    sweep: {ring_degree: [4096, 8192, 16384, 32768]}
    rounds: 3
