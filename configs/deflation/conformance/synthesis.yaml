study: conformance
experiments:
  - workload: synthesis
    backends: ["*"]
    params: {ring_degree: 64, butterflies: 1, liberty: cells.lib}
