study: conformance
experiments:
  - workload: simulation
    backends: ["*"]
    params: {ring_degree: 64, butterflies: 1}
