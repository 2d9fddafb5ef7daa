study: conformance
experiments:
  - workload: training
    backends: ["*", "*+lattigo"]
    params: {ring_degree: 1024, images: mnist-5k, steps: 3, batch: 8}
