study: conformance
experiments:
  - workload: client
    backends: ["*"]
    params: {ring_degree: 1024, limbs: 5, count: 1025}
    rounds: 2
  - workload: client
    backends: ["*"]
    params: {ring_degree: 1024, limbs: 5}
    data: {file: edges.txt}
