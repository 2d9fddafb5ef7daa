study: conformance
experiments:
  - workload: video
    backends: ["*"]
    params: {ring_degree: 1024, limbs: 5, pixels_per_value: 4}
