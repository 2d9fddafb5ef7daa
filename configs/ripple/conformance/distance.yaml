study: conformance
experiments:
  - workload: distance
    backends: ["*"]
    params: {elements: 3, word_bits: 8, precision_bits: 2}
