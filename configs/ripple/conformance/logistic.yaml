study: conformance
experiments:
  - workload: logistic
    backends: ["*"]
    params: {attributes: 2, word_bits: 12, table_bits: 4}
