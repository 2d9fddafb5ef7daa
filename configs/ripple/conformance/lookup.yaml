study: conformance
experiments:
  # A signed function that rises and falls, with an odd number of low bits.
  - workload: lookup
    backends: ["*"]
    params:
      {function: 3*sin(2*x), domain: [-2, 2], precision_bits: 1, table_bits: 2, check_edges: true,
       ring_degree: 1024}
