format: 1
study: primitives
title: Primitives, which library is fastest at each operation

experiments:
  - workload: operation
    exhibits: [matrix, comparison, slots]
    backends: &rings [seal, lattigo, openfhe-python]
    variants: [add, multiply, multiply-plain, rotate, dot-product]
    params: {ring_degree: 2^13, depth: 2}
    sweep: {scheme: [ckks, bfv, bgv]}
    budget: 3
    scales:
      standard:
        backends: &all-rings [seal, lattigo, openfhe-python, seal-hexl]
        variants: [add, multiply, multiply-plain, rotate, dot-product, compare, bootstrap]
        params: {ring_degree: 2^14, depth: 6}
        budget: 40
      paper: {budget: 600}

  - workload: operation
    exhibits: [matrix, comparison, slots]
    backends: [tfhe-rs]
    variants: [add, multiply, multiply-plain, compare, bootstrap]
    params: {scheme: tfhe}
    sweep: {width: [4]}
    scales:
      standard:
        variants: [add, multiply, multiply-plain, dot-product, compare, bootstrap]
        sweep: {width: [8, 16]}
      paper: {sweep: {width: [8, 16, 32, 64]}}

  # OpenFHE's keys for TFHE take a quarter of a minute in each process.
  - workload: operation
    exhibits: [matrix, comparison, slots]
    only: [standard, paper]
    backends: [openfhe-python]
    variants: [bootstrap]
    params: {scheme: tfhe, width: 8}

  - workload: operation
    exhibits: [matrix, comparison, slots]
    only: [standard, paper]
    backends: *rings
    variants: [compare]
    params: {scheme: ckks, ring_degree: 2^15, depth: 12, width: 8}

  - workload: operation
    exhibits: [matrix, comparison]
    only: [quick]
    backends: [lattigo, openfhe-python]
    variants: [compare]
    params: {scheme: ckks, ring_degree: 2^10, depth: 12, width: 8, insecure: true}
    budget: 1

  - workload: operation
    exhibits: [matrix, comparison]
    backends: [lattigo, openfhe-python]
    variants: [bootstrap]
    params: {scheme: ckks, ring_degree: 2^10, depth: 3, insecure: true}
    budget: 1
    scales:
      standard: {params: {ring_degree: 2^16, insecure: false}, budget: 30}
      paper: {budget: 600}

  - &sweep
    workload: operation
    exhibits: [ring-degree]
    backends: *rings
    variants: [multiply, rotate]
    params: {depth: 2}
    sweep: {ring_degree: [2^13, 2^14]}
    budget: 1
    scales:
      standard:
        backends: *all-rings
        sweep: {scheme: [ckks, bfv, bgv], ring_degree: [2^13, 2^14, 2^15, 2^16]}
        budget: 10
      paper: {budget: 120}

  - <<: *sweep
    exhibits: [depth]
    params: {ring_degree: 2^14}
    sweep: {depth: [2, 6]}
    scales:
      standard:
        backends: *all-rings
        params: {ring_degree: 2^15}
        sweep: {scheme: [ckks, bfv, bgv], depth: [2, 6, 12, 18]}
        budget: 10
      paper: {budget: 120}

  - &threads
    workload: operation
    exhibits: [threads]
    backends: *rings
    variants: [multiply, rotate]
    params: {scheme: ckks, ring_degree: 2^13, depth: 2}
    threads: [1, all]
    budget: 1
    scales:
      standard: {params: {ring_degree: 2^15, depth: 12}, threads: [1, 2, all], budget: 15}
      paper: {threads: [1, 2, 4, 8, all], budget: 120}

  - <<: *threads
    only: [standard, paper]
    backends: [tfhe-rs]
    variants: [multiply, add]
    params: {scheme: tfhe, width: 8}

gaps:
  openfhe-cpp: >-
    Another project compiled this copy of OpenFHE, so its times would not rank the library.
    The makers' own build, openfhe-python, does.
