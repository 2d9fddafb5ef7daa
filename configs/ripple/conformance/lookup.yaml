study: conformance
experiments:
  # A signed function that rises and falls, with an odd number of low bits.
  - workload: lookup
    backends: ["*", -openfhe-python]
    params: &wave
      {function: 3*sin(2*x), domain: [-2, 2], precision_bits: 1, table_bits: 2, degree: 9,
       check_edges: true}
  # Functional bootstrapping at a secure ring takes minutes.
  - workload: lookup
    backends: [openfhe-python]
    params: {<<: *wave, ring_degree: 1024}
