study: conformance
experiments:
  - workload: inference
    backends: ["*", "*+lattigo"]
    params: {ring_degree: 512, blocks: 1, generated: true}
