study: conformance
experiments:
  - workload: client-command
    backends: ["*"]
    params: {ring_degree: 1024, count: 1025, runs: 2}
