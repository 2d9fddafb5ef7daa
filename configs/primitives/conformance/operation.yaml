study: conformance
experiments:
  - workload: operation
    backends: ["*"]
    variants: [add, multiply, multiply-plain, rotate, dot-product]
    params: {ring_degree: 8192, depth: 2}
    sweep: {scheme: [ckks, bfv, bgv]}
    rounds: 2
  - workload: operation
    backends: ["*"]
    variants: [add, multiply]
    params: {scheme: ckks, ring_degree: 8192, depth: 1}
    threads: 2
  - workload: operation
    backends: ["*"]
    variants: [compare]
    params: {scheme: ckks, ring_degree: 1024, depth: 12, width: 8, insecure: true}
  - workload: operation
    backends: ["*"]
    variants: [bootstrap]
    params: {scheme: ckks, ring_degree: 1024, depth: 2, insecure: true}
  # An odd width fills no whole number of blocks.
  - workload: operation
    backends: ["*"]
    params: {scheme: tfhe, width: 3}
    rounds: 2
