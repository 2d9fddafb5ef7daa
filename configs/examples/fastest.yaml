study: fastest
experiments:
  - workload: operation
    backends: [seal, lattigo, openfhe-python]
    params: {scheme: ckks, ring_degree: 2^14, depth: 5}
