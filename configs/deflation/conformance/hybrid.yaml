study: conformance
experiments:
  # The counts end inside a second block.
  - workload: hybrid
    backends: ["*"]
    variants: [kreyvium, aes]
    params: {toy: true, count: 9}
  - workload: hybrid
    backends: ["*"]
    variants: [pasta-3, pasta-4]
    params: {toy: true, count: 131}
    rounds: 2
  - workload: hybrid
    backends: ["*"]
    variants: [pasta-4]
    params: {toy: true, layout: sliced, count: 131}
