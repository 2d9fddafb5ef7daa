# Records the unit costs of `assay advise circuit`. Allowed no time, the circuits are not run:
# only single gates are timed, in each ring and at the levels that tuned circuits pass through.
format: 1
study: circuit-costs
experiments:
  - workload: circuit
    backends: [seal]
    variants: [bridged]
    params: {program: max, width: 4, max_seconds: 0}
    sweep: {ring_degree: [4096, 8192, 16384, 32768]}
    rounds: 2
  - workload: circuit
    backends: [seal]
    variants: [bridged-tuned]
    params: {max_tuned_seconds: 0}
    points: [{program: mux, width: 4}, {program: max, width: 8}]
    rounds: 2
